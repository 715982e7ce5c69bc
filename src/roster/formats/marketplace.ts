// A marketplace lists plugins, and may describe one that has no manifest of its own.

import { posix } from 'node:path';
import { tryJson } from '../../contracts/text.ts';
import type { PackFile } from '../pack.ts';
import { at, type Fields, fieldsOf, itemsOf, textOf, textsOf } from './loose.ts';
import { PLUGIN_MANIFEST } from './plugin.ts';

export const MARKETPLACE = '.claude-plugin/marketplace.json';

export interface Listing {
  name: string;
  /** Relative to the marketplace. Empty for a plugin that is kept in another repository. */
  folder: string;
  /** Plugins that share a folder each list their own parts of it. */
  parts: string[];
  manifest: PackFile;
}

export function listingsIn(text: string): Listing[] {
  const market = tryJson(text);
  const root = textOf(at(market, 'metadata.pluginRoot'));

  return itemsOf(at(market, 'plugins')).map((entry) => listingOf(fieldsOf(entry), root));
}

function listingOf({ source, ...fields }: Fields, root: string): Listing {
  const place = textOf(source);
  const folder = place && posix.join(place.startsWith('.') ? '' : root, place).replace(/\/$/, '');
  const parts = [fields.skills, fields.agents, fields.commands].flatMap(textsOf);

  return {
    name: textOf(fields.name),
    folder: place.includes('://') ? '' : folder,
    parts: folder === '.' ? parts : [],
    manifest: { path: PLUGIN_MANIFEST, bytes: Buffer.from(JSON.stringify(fields)), executable: false },
  };
}
