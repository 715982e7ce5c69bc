// Joins the command line's modules into a few files, since finding and linking 1,500 of them took most of a start.
// Nothing is minified, so stack traces keep their names, and each `import()` is still loaded only when called.

import { readFileSync } from 'node:fs';
import { build } from 'esbuild';

/** The libraries of many modules that every gateway loads. The rest stay in node_modules. */
const JOINED = /^(zod|kysely|yaml|hono|ai|commander)$|^(@hono\/|@ai-sdk\/|mdast-|micromark-)/;

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

/** @type {import('esbuild').Plugin} Zod names its messages in every language, and only the English ones are used. */
const zodInEnglish = {
  name: 'zod-in-english',
  setup: (bundler) =>
    bundler.onLoad({ filter: /zod\/v4\/locales\/index\.js$/ }, () => ({
      contents: "export { default as en } from './en.js';",
    })),
};

await build({
  entryPoints: ['src/cli/main.ts'],
  outdir: 'dist/bundle',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  external: Object.keys(dependencies).filter((name) => !JOINED.test(name)),
  // For the CommonJS libraries among them.
  banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
  plugins: [zodInEnglish],
  logLevel: 'warning',
});
