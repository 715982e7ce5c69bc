import { idOf, type Text, valueIn } from './corpus.ts';
import type { Row } from './postings.ts';

const SAMPLE = 1000;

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

  /** About `most` of its largest weights, times `scale`. It is then empty again. */
  take(most: number, scale = 1): Omit<Row, 'offset'> {
    const { weights, touched } = this;
    const floor = this.floorFor(most);

    const ids = Int32Array.from(touched.filter((id) => Math.abs(weights[id] ?? 0) > floor));
    const taken = new Float32Array(ids.length).map((_, at) => scale * (weights[ids[at] ?? 0] ?? 0));

    this.clear();
    return { ids, weights: taken };
  }

  clear(): void {
    for (const id of this.touched) this.weights[id] = this.isTouched[id] = 0;
    this.touched = [];
  }

  /** Judged from an even sample, since sorting them all would be most of a build. */
  private floorFor(most: number): number {
    const { weights, touched } = this;
    if (touched.length <= most) return 0;

    const every = Math.ceil(touched.length / SAMPLE);
    const sizes = new Float32Array(Math.floor(touched.length / every)).map((_, at) =>
      Math.abs(weights[touched[at * every] ?? 0] ?? 0),
    );
    return sizes.sort().at(-1 - Math.floor(most / every)) ?? 0;
  }
}
