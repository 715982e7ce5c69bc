import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['bench/*.test.ts'],
    testTimeout: 600_000,
    // So that no benchmark competes with another.
    fileParallelism: false,
    // Node loads the build itself, as it does the libraries compared. The runner's loader slows calls between modules.
    server: { deps: { external: [/\/dist\//] } },
  },
});
