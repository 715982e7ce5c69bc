import type { Words } from '../../outbox/wording.ts';
import { ENOUGH_ROUNDS, type Trust } from './trust.ts';

const MOST_EXPERTS = 10;
const LATEST_ROUNDS = 3;

/** `accept` is the command that applies a suggestion, but for the expert's id. */
export function describeTrust(report: Trust[], days: number, accept: string, { tiers: w }: Words): string {
  if (report.length === 0) return w.none(days);

  const shown = report.filter(({ suggestion }, at) => suggestion || at < MOST_EXPERTS);
  const sections = shown.map(({ expert, limit, economy, strong, suggestion, rounds }) => {
    const latest = rounds
      .slice(-LATEST_ROUNDS)
      .map(({ task, run, group, effort, why }) => w.round(task, run, w.group[group], effort, w.why[why]));

    const lines = [w.tally(w.group.economy, economy), w.tally(w.group.strong, strong), ...latest];
    if (suggestion) {
      const say = suggestion.limit > limit ? w.trustMore : w.trustLess;
      lines.push(`${say(suggestion.limit, suggestion.moved)} ${w.howToAccept(`${accept} ${expert}`)}`);
    }
    return `${w.expert(expert, limit)}\n- ${lines.join('\n- ')}`;
  });

  const silent = report.every(({ suggestion }) => !suggestion);
  return [w.heading(days), ...sections, ...(silent ? [w.noSuggestions(ENOUGH_ROUNDS)] : [])].join('\n\n');
}
