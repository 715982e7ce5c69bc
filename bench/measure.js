/** For seeing that a benchmark works. Its figures mean nothing. */
export const SMALL = process.env.SKILLMOE_BENCH === 'small';

export const sized = (full, small) => (SMALL ? small : full);

export const median = (values) => percentile(values, 0.5);

/** Takes one sample from each in turn, so that a busy moment falls on all alike. Returns the samples of each. */
export async function inTurns(samplers, { warmUp, rounds }) {
  const samples = samplers.map(() => []);

  for (let round = 0; round < warmUp + rounds; round++)
    for (const [at, sample] of samplers.entries()) samples[at].push(await sample());

  return samples.map((each) => each.slice(warmUp));
}

export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];
}

export function spread(times) {
  const ms = (share) => percentile(times, share).toFixed(0);
  return `median ${ms(0.5)} ms, slowest ${ms(1)} ms, of ${times.length}`;
}
