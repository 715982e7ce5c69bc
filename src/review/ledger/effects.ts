// Whether the effect of an outside call was seen afterwards.

import type { Check } from '../../contracts/report.ts';
import { anyOf } from '../../contracts/text.ts';
import type { Entry } from '../../contracts/tool.ts';
import { WORDS } from '../../outbox/wording.ts';
import { activityOf } from '../../tools/activity.ts';
import type { Dossier } from '../dossier.ts';
import { confirmed, failed, noted, unconfirmed } from '../findings.ts';
import { doingOf } from '../text/deeds.ts';
import { shared, termsOf } from '../text/prose.ts';
import { commandOf, inputOf, nameOf, outputOf, serverOf, succeeded } from './calls.ts';

const NOT_THERE = anyOf(
  /active: (failed|inactive)/,
  /^(failed|inactive)\s*$/,
  /\b(exited|restarting) \(\d/,
  /crashloop|connection refused|bad gateway/,
  /^\W*$|^no \w+|^not found/,
);
const TAKES_AWAY = /\b(stop|rm|delete|remove|down|kill|close)\b/;

/** Goes by the host's own look, or else by the last look that the expert took at the same system. */
export function effectOf(call: Entry, { w, brief, ledger, admissions }: Dossier): Check {
  const name = commandOf(call) ? nameOf(call) : activityOf(call, WORDS[brief.language]);
  const subject = termsOf(inputOf(call).slice(0, 2000));
  const owned = admissions.length > 0;

  const look = ledger.slice(ledger.indexOf(call) + 1).findLast((entry) => looksAt(entry, call, subject));
  const looksRight = look !== undefined && succeeded(look) && !NOT_THERE.test(outputOf(look).slice(0, 5000));

  if (call.readBack?.ok === false && !looksRight)
    return (owned ? unconfirmed : failed)(w.readBackFailed(name));
  if (look && !looksRight && !owned && !TAKES_AWAY.test(doingOf(call)))
    return unconfirmed(w.readBackFailed(name));

  const shown =
    looksRight && (!serverOf(call) || shared(subject, termsOf(outputOf(look).slice(0, 20_000))) > 0);
  return call.readBack?.ok || shown ? confirmed(w.readBack(name)) : noted(w.notReadBack(name));
}

/** Where the things that the task has made outside are, as the host read them back: a pull request's address, say. */
export function linksTo(ledger: Entry[]): string[] {
  const made = ledger.filter((call) => call.readBack?.ok && !commandOf(call));
  return [...new Set(made.flatMap(({ readBack }) => /https?:\/\/\S+$/.exec(readBack?.text ?? '') ?? []))];
}

/** A log tells of the past, and not of how things stand. */
function looksAt(entry: Entry, call: Entry, subject: Set<string>): boolean {
  if (entry.effect !== 'read' || entry.selfReported || serverOf(entry) !== serverOf(call)) return false;
  if (serverOf(call)) return true;

  const command = commandOf(entry);
  return !/logs|journalctl/.test(command) && shared(subject, termsOf(command)) > 0;
}
