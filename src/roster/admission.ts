// Decides, without running anything, what a pack may become. Each file is read once, as passages;
// those show what is dangerous and what the pack does, and the card is then held against the latter.

import { setImmediate as breathe } from 'node:timers/promises';
import type { Card, Finding } from '../contracts/expert.ts';
import { boundaryFindings } from './admission/boundary.ts';
import { breadthFindings } from './admission/breadth.ts';
import { Conduct } from './admission/conduct.ts';
import { binaryFindings } from './admission/danger/binaries.ts';
import { dangersIn } from './admission/danger.ts';
import { Folded } from './admission/findings.ts';
import { withNeeds } from './admission/infer.ts';
import { batchesOf, cardPassages, filePassages, type Passage } from './admission/passages.ts';
import { programsOf, requestFindings } from './admission/requests.ts';
import { textOf } from './admission/text.ts';
import type { Pack } from './pack.ts';

/** The card has the permissions and the risk that were inferred. The findings include the pack's own. */
export async function inspect(pack: Pack, tools: string[]): Promise<{ card: Card; findings: Finding[] }> {
  const found = new Folded();
  const conduct = new Conduct();
  const programs = new Set(programsOf(pack.card).flat());

  // The bot goes on answering, however long one file is.
  const read = async (passages: Iterable<Passage>) => {
    for (const batch of batchesOf(passages)) {
      found.add(dangersIn(batch));
      conduct.observe(batch);
      await breathe();
    }
  };

  for (const file of pack.files) {
    found.add(binaryFindings(file));
    await read(filePassages(file.path, textOf(file.bytes), programs.has(`./${file.path}`)));
  }
  await read(cardPassages(pack));

  const card = pack.declared ? pack.card : withNeeds(pack.card, conduct, tools);
  found.add(breadthFindings(card));
  found.add(boundaryFindings(card, pack.declared, conduct));

  return { card, findings: [...pack.findings, ...found.all(), ...requestFindings(card, pack.files, tools)] };
}
