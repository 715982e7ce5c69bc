/** When something is to be done. Dates and times are on the clock of the schedule's zone. */
export type Rule =
  | { kind: 'once'; at: number }
  | { kind: 'interval'; minutes: number }
  /** Times are `HH:MM`, weekdays count from Sunday as 0, and -1 is a month's last day. An empty list leaves it open. */
  | { kind: 'calendar'; times: string[]; weekdays: number[]; days: number[]; months: number[] };

/** A rule as it is said, before the clock and the zone make it exact. */
export type When =
  | Exclude<Rule, { kind: 'once' }>
  | { kind: 'delay'; minutes: number }
  /**
   * With no date, it is the next time that the clock shows this. A date is `YYYY-MM-DD`, or days from today. `orElse` is
   * another time that may be meant, and the sooner is taken.
   */
  | { kind: 'moment'; time: string; orElse?: string; date?: string | number };

export interface Booking {
  when: When;
  /** An IANA name. By default, the gateway's. */
  zone?: string;
  /** Absent for a reminder, which only says its words. */
  expert?: string;
  request: string;
  /** A run with nothing to report posts nothing. */
  quiet: boolean;
}
