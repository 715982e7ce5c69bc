import { idOf, type Text, valueIn } from './corpus.ts';
import type { Row } from './postings.ts';

/** A weighted sum of texts. It remembers what it has touched, so that one array serves for every card. */
export class Sum {
  private readonly weights: Float32Array;
  private readonly isTouched: Uint8Array;
  private touched: number[] = [];

  constructor(features: number) {
    this.weights = new Float32Array(features);
    this.isTouched = new Uint8Array(features);
  }

  get length(): number {
    return Math.sqrt(this.touched.reduce((sum, id) => sum + (this.weights[id] ?? 0) ** 2, 0));
  }

  add(text: Text, times: number): void {
    const { weights, isTouched } = this;

    for (let at = 0; at < text.length; at++) {
      const entry = text[at] ?? 0;
      const id = idOf(entry);

      weights[id] = (weights[id] ?? 0) + times * valueIn(entry);
      if (!isTouched[id]) isTouched[id] = Math.sign(this.touched.push(id));
    }
  }

  dot(text: Text): number {
    const { weights } = this;
    let sum = 0;

    for (let at = 0; at < text.length; at++) {
      const entry = text[at] ?? 0;
      sum += (weights[idOf(entry)] ?? 0) * valueIn(entry);
    }
    return sum;
  }

  /** Its largest weights, times `scale`. It is then empty again. */
  take(most: number, scale = 1): Omit<Row, 'offset'> {
    const { weights, touched } = this;
    const size = (id: number) => Math.abs(weights[id] ?? 0);
    const floor =
      touched.length > most ? (Float32Array.from(touched, size).sort()[touched.length - most - 1] ?? 0) : 0;

    const ids = Int32Array.from(touched.filter((id) => size(id) > floor));
    const taken = {
      ids,
      weights: new Float32Array(ids).map((_, at) => scale * (weights[ids[at] ?? 0] ?? 0)),
    };

    for (const id of touched) weights[id] = this.isTouched[id] = 0;
    this.touched = [];
    return taken;
  }
}
