import { defineConfig } from 'vitest/config';
import { TableReporter } from './rig/table.js';

export default defineConfig({
  test: {
    // The table alone, unless the last argument names some other benchmark.
    include: [
      process.argv.at(-1).endsWith('vitest.config.js') ? 'bench/table/*.test.ts' : 'bench/{,table/}*.test.ts',
    ],
    globalSetup: 'bench/rig/setup.js',
    reporters: ['default', new TableReporter()],
    testTimeout: 1_800_000,
    // Removing the folders of 20,000 tasks takes a while.
    hookTimeout: 120_000,
    // So that no benchmark competes with another.
    fileParallelism: false,
    // Node loads the build itself, as it does the libraries compared. The runner's loader slows calls between modules.
    server: { deps: { external: [/\/dist\//] } },
  },
});
