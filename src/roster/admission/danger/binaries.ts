// Code that cannot be read. It is known by its first bytes, since its name may lie.

import type { Finding } from '../../../contracts/expert.ts';
import type { PackFile } from '../../pack.ts';
import { findingAt } from '../findings.ts';

const ELF = '7f454c46';
const MACH_O = ['feedface', 'feedfacf', 'cefaedfe', 'cffaedfe', 'cafebabe'];
const WINDOWS = '4d5a';

/** Authors leave these in by accident, or as a bundle of sources. */
const PACKED = /\.(pyc|pyo|wasm|jar|whl|pkl|pickle|zip|tgz|gz|7z|rar|xz|dmg|msi|deb)$/i;

export function binaryFindings({ path, bytes }: PackFile): Finding[] {
  const magic = bytes.toString('hex', 0, 4);
  const place = { file: path, line: 1, raw: path };
  const isProgram =
    magic === ELF || MACH_O.includes(magic) || (magic.startsWith(WINDOWS) && bytes.includes(0));

  if (isProgram) return [findingAt('danger', 'binary', 'quarantine', place)];
  return PACKED.test(path) ? [findingAt('danger', 'binary', 'review', place)] : [];
}
