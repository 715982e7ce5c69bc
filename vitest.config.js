import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    // Tests wait on conditions, so these only bound a failure. Most of the time goes in waiting for processes.
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 20_000, interval: 20 } },
    maxWorkers: 4,
    // Each worker loads the source once, and not again for every file.
    isolate: false,
  },
});
