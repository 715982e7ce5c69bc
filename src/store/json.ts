declare const content: unique symbol;

/** A text column that holds a `T`. SQLite binds no objects, so both databases store JSON as text. */
export type Json<T> = string & { readonly [content]?: T };

export function toJson<T>(value: T): Json<T> {
  return JSON.stringify(value);
}

export function fromJson<T>(column: Json<T>): T {
  return JSON.parse(column);
}
