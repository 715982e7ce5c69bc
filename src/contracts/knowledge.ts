// The seam between the knowledge base and where its notes are kept.

export interface Note {
  id: string;
  text: string;
  at: number;
}

/** Every method is held to one scope or one person. An id of another scope is as good as unknown. */
export interface Shelf {
  /** Adding under the same key again adds nothing. */
  add(owner: { scope: string; author: string }, key: string, text: string): Promise<void>;
  notesOf(scope: string): Promise<Note[]>;
  /** False if there is no such note. */
  update(scope: string, id: string, text: string): Promise<boolean>;
  remove(scope: string, id: string): Promise<boolean>;
  removeAllBy(author: string): Promise<number>;
}
