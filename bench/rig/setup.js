import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** A folder for what several benchmarks share. One named in `SKILLMOE_BENCH_HOMES` is kept for the next run. */
export default function setup(project) {
  const kept = process.env.SKILLMOE_BENCH_HOMES;
  const shared = kept ?? mkdtempSync(join(tmpdir(), 'skillmoe-bench-'));

  project.provide('shared', shared);
  return () => kept || rmSync(shared, { recursive: true });
}
