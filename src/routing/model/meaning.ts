// Embeddings as one more score: how near a message is to the centre of each card's texts.

/** By card, and then as its texts are ordered. Only the first few texts of each have one. */
export type Embeddings = Int8Array[][];

export function centresOf(
  embeddings: Embeddings,
  isLearnt: (card: number, text: number) => boolean = () => true,
): Int8Array[] {
  return embeddings.map((own, card) => {
    const kept = own.filter((_, text) => isLearnt(card, text));
    return quantised(
      [...(kept[0] ?? [])].map((_, at) =>
        kept.reduce((sum, vector) => sum + (vector[at] ?? 0) / lengthOf(vector), 0),
      ),
    );
  });
}

/** Each cosine less their mean, since models differ in how alike they make all texts. */
export function nearness(centres: Int8Array[], vector: Int8Array): Float32Array {
  const own = lengthOf(vector);
  const cosines = Float32Array.from(centres, (centre) => dot(centre, vector) / (lengthOf(centre) * own));
  const present = cosines.filter((_, card) => centres[card]?.length);

  const mean = present.reduce((sum, cosine) => sum + cosine, 0) / (present.length || 1);
  return cosines.map((cosine, card) => (centres[card]?.length ? cosine - mean : 0));
}

/** A byte a dimension. Only its direction is kept. */
export function quantised(vector: number[]): Int8Array {
  const largest = vector.reduce((most, value) => Math.max(most, Math.abs(value)), 0) || 1;
  return Int8Array.from(vector, (value) => Math.round((127 * value) / largest));
}

const lengths = new WeakMap<Int8Array, number>();

function lengthOf(vector: Int8Array): number {
  const length = lengths.get(vector) ?? (Math.sqrt(dot(vector, vector)) || 1);
  lengths.set(vector, length);
  return length;
}

function dot(a: Int8Array, b: Int8Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += (a[at] ?? 0) * (b[at] ?? 0);
  return sum;
}
