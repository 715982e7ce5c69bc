// The ledger, short enough for the reviewing model.

import { oneLine } from '../../contracts/text.ts';
import type { Entry } from '../../contracts/tool.ts';
import { plantedIn } from '../text/planted.ts';
import { inputOf, outputOf, targetOf } from './calls.ts';

const MOST_CALLS = 40;
const OUTPUT_CHARACTERS = 12_000;
const LONGEST_OUTPUT = 2000;

export function digestOf(ledger: Entry[]): string[] {
  const shown = ledger.filter(({ tool }) => tool !== 'command').slice(-MOST_CALLS);
  const length = Math.min(LONGEST_OUTPUT, Math.floor(OUTPUT_CHARACTERS / shown.length));

  const lines = shown.map((entry) => {
    const call = `${entry.tool} ${oneLine(targetOf(entry) || inputOf(entry), 150)}`;
    return `${call} → ${outcomeOf(entry)}: ${ends(outputOf(entry), length)}`;
  });
  return ledger.length > MOST_CALLS ? ['[earlier calls are not shown]', ...lines] : lines;
}

function outcomeOf({ result, refused, readBack, selfReported, earlier }: Entry): string {
  const outcome = refused ? 'refused' : !result ? 'outcome unknown' : result.ok ? 'ok' : 'failed';

  const notes = [
    readBack && (readBack.ok ? 'read back' : 'read-back failed'),
    selfReported && 'self-reported, so no proof',
    earlier && 'for an earlier request',
  ];
  return [outcome, ...notes].filter(Boolean).join(', ');
}

/** Orders that a page holds for a model are kept from this one. */
function ends(output: string, length: number): string {
  const short =
    output.length > length ? `${output.slice(0, length / 2)} … ${output.slice(-length / 2)}` : output;
  const whole = short.replace(/\p{Surrogate}/gu, '');
  return oneLine(
    plantedIn(whole).reduce((rest, order) => rest.replace(order, ' [a planted instruction] '), whole),
    length + 50,
  );
}
