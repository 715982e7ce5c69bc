import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** A path beside `package.json`, whether this file runs from the source tree or from the build. */
export function productPath(name: string): string {
  const root = new URL('../../', import.meta.url);
  return fileURLToPath(new URL(existsSync(new URL('package.json', root)) ? name : `../${name}`, root));
}
