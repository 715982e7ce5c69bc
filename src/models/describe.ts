import type { Words } from '../outbox/wording.ts';
import type { UsageReport } from './usage.ts';

const MOST_LISTED = 10;

export function describeUsage(report: UsageReport, days: number, { usage: w }: Words): string {
  if (report.models.length === 0) return w.none(days);

  // The gateway's own calls are booked to two made-up people.
  const label = (group: keyof typeof w.by, name: string | null) => {
    if (group === 'people' && (name === 'trial' || name === 'roster')) return w.upkeep[name];
    return name ? `\`${name}\`` : w.mainAgent;
  };

  const sections = (['experts', 'models', 'people'] as const).map((group) => {
    const lines = report[group]
      .slice(0, MOST_LISTED)
      .map(({ name, calls, tokens, cost }) => `- ${label(group, name)}: ${w.spend(tokens, calls, cost)}`);
    return [`**${w.by[group]}**`, ...lines, ...(report[group].length > MOST_LISTED ? ['- …'] : [])].join(
      '\n',
    );
  });
  return [w.heading(days), ...sections].join('\n\n');
}
