export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];
}

export function spread(times) {
  const ms = (share) => percentile(times, share).toFixed(0);
  return `median ${ms(0.5)} ms, slowest ${ms(1)} ms, of ${times.length}`;
}
