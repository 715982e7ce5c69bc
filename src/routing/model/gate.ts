// Turns a lead into a chance of being right, and says which chance is enough.

export interface Lead {
  score: number;
  /** Over the next card. */
  margin: number;
}

export interface Sample extends Lead {
  right: boolean;
  /** No card was the right one. */
  stray: boolean;
}

type Three = [number, number, number];

export interface Gate {
  /** Of a logistic curve over 1, the score and the margin. */
  weights: Three;
  enough: number;
}

const PRECISION = 0.95;
/** How much of real traffic is taken to fit no expert. */
const STRAY_SHARE = 0.12;
/** What rosters tend to give. The fit is pulled towards it, which matters only where samples are few. */
const USUAL: Three = [-2.1, 1.2, 2.4];
const PULL = 20;
const STEPS = 12;

/** The routes that pass are right 95 times in 100 on the whole. The less evidence, the surer each one must be. */
export function fitGate(samples: Sample[]): Gate {
  const strays = samples.filter(({ stray }) => stray).length;
  const others = samples.length - strays;
  const weightOf = ({ stray }: Sample) => (stray ? (STRAY_SHARE / (1 - STRAY_SHARE)) * (others / strays) : 1);

  let weights = USUAL;
  for (let step = 0; step < STEPS; step++) weights = newtonStep(weights, samples, weightOf);

  const ranked = samples
    .map((sample) => ({ chance: chanceOf(weights, sample), weight: weightOf(sample) }))
    .sort((a, b) => b.chance - a.chance);
  let [expected, all, lowest] = [0, 0, PRECISION];

  for (const { chance, weight } of ranked) {
    expected += chance * weight;
    all += weight;
    if (expected >= PRECISION * all) lowest = Math.min(lowest, chance);
  }

  const floor = Math.min(PRECISION, 0.7 + 1.2 / Math.sqrt(others));
  return { weights, enough: Math.max(lowest, floor) };
}

function chanceOf([base, perScore, perMargin]: Three, { score, margin }: Lead): number {
  return 1 / (1 + Math.exp(-(base + perScore * score + perMargin * margin)));
}

export function passes({ weights, enough }: Gate, lead: Lead): boolean {
  return chanceOf(weights, lead) >= enough;
}

function newtonStep(weights: Three, samples: Sample[], weightOf: (sample: Sample) => number): Three {
  let slope = minus([0, 0, 0], minus(USUAL, weights), PULL);
  let curve: [Three, Three, Three] = [
    [PULL, 0, 0],
    [0, PULL, 0],
    [0, 0, PULL],
  ];

  for (const sample of samples) {
    const inputs: Three = [1, sample.score, sample.margin];
    const chance = chanceOf(weights, sample);
    const bend = weightOf(sample) * chance * (1 - chance);
    const bent = (row: 0 | 1 | 2) => minus(curve[row], inputs, -bend * inputs[row]);

    slope = minus(slope, inputs, weightOf(sample) * (Number(sample.right) - chance));
    curve = [bent(0), bent(1), bent(2)];
  }

  // Cramer's rule. A full step can overshoot where the samples separate cleanly, so it is kept short.
  const [a, b, c] = curve;
  const step: Three = [determinant(slope, b, c), determinant(a, slope, c), determinant(a, b, slope)];
  return minus(weights, step, 1 / Math.max(determinant(a, b, c), Math.hypot(...step)));
}

function minus(a: Three, b: Three, times = 1): Three {
  return [a[0] - times * b[0], a[1] - times * b[1], a[2] - times * b[2]];
}

function determinant([a, b, c]: Three, [d, e, f]: Three, [g, h, i]: Three): number {
  return a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g);
}
