import { defineConfig } from 'vitest/config';

// One file at a time, so that no benchmark competes with another.
export default defineConfig({
  test: { include: ['bench/*.test.ts'], fileParallelism: false, testTimeout: 600_000 },
});
