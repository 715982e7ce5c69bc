// The two kinds of chart.

import { dayName } from '../format.ts';
import type { Tone } from './basics.tsx';

interface Scale {
  format(value: number): string;
}

const share = (value: number, most: number) => `${most > 0 ? (100 * Math.max(0, value)) / most : 0}%`;

/** Rows of bars. The longest fills its row, unless there is a `most`. */
export function Bars({
  rows,
  format,
  most = Math.max(...rows.map(({ value }) => value)),
}: Scale & { rows: { label: string; value: number; tone?: Tone }[]; most?: number }) {
  return (
    <div class="bars">
      {rows.map(({ label, value, tone }) => (
        <div key={label} class={tone}>
          <span>{label}</span>
          <span class="track">
            <i style={{ width: share(value, most) }} />
          </span>
          <b>{format(value)}</b>
        </div>
      ))}
    </div>
  );
}

export function Columns({ days, format }: Scale & { days: { day: string; value: number }[] }) {
  const most = Math.max(...days.map(({ value }) => value));
  const ends = days.filter((_, at) => at === 0 || at === days.length - 1);

  return (
    <figure class="columns">
      <small>{format(most)}</small>
      <div>
        {days.map(({ day, value }) => {
          const label = `${dayName(day)}: ${format(value)}`;
          return (
            <span key={day} role="img" title={label} aria-label={label}>
              <i style={{ height: share(value, most) }} />
            </span>
          );
        })}
      </div>
      <figcaption>
        {ends.map(({ day }) => (
          <small key={day}>{dayName(day)}</small>
        ))}
      </figcaption>
    </figure>
  );
}
