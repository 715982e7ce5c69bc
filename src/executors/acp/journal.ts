// An agent's part of the transcript. The agent keeps the conversation itself; this keeps what it is still owed.

import { z } from 'zod';
import type { Step, Transcript } from '../../contracts/executor.ts';
import { type Report, reportSchema } from '../../contracts/report.ts';

const lineSchema = z.discriminatedUnion('is', [
  z.object({ is: z.literal('session'), id: z.string() }),
  /** Something to tell the agent: the brief, the person's words, or what became of a call. */
  z.object({ is: z.literal('news'), text: z.string() }),
  /** A turn has ended that began with this much of the run's news. */
  z.object({ is: z.literal('told'), count: z.number() }),
  z.object({
    is: z.literal('call'),
    step: z.object({ id: z.string(), tool: z.string(), input: z.unknown() }),
  }),
  z.object({ is: z.literal('answered'), id: z.string() }),
  z.object({ is: z.literal('report'), report: reportSchema }),
]);
export type Line = z.infer<typeof lineSchema>;

export const news = (text: string): Line => ({ is: 'news', text });

export class Journal {
  private readonly earlier: Line[];
  private readonly current: Line[];

  constructor(
    private readonly agent: string,
    private readonly transcript: Transcript,
  ) {
    const own = z.object({ agent: z.literal(agent), line: lineSchema });
    const read = (entries: unknown[]) => entries.flatMap((entry) => own.safeParse(entry).data?.line ?? []);

    this.earlier = read(transcript.earlier);
    this.current = read(transcript.current);
  }

  async write(...lines: Line[]): Promise<void> {
    await this.transcript.append(lines.map((line) => ({ agent: this.agent, line })));
    this.current.push(...lines);
  }

  /** Makes news of what the person has said, and tells whether there was any. */
  async hear(): Promise<boolean> {
    const heard = await this.transcript.hear((words) => ({
      agent: this.agent,
      line: news(`The person says:\n${words}`),
    }));

    this.current.push(...heard.map(({ line }) => line));
    return heard.length > 0;
  }

  get session(): string | undefined {
    return [...this.earlier, ...this.current].findLast((line) => line.is === 'session')?.id;
  }

  /** The agent has finished a turn in its present conversation, and so has its instructions. */
  get isBriefed(): boolean {
    return (
      [...this.earlier, ...this.current].findLast(({ is }) => is === 'session' || is === 'told')?.is ===
      'told'
    );
  }

  /** All the news of this run. */
  get news(): string[] {
    return this.current.flatMap((line) => (line.is === 'news' ? line.text : []));
  }

  /** News counts as told only once its turn has ended, so after a crash it is told again. */
  get untold(): string[] {
    return this.news.slice(this.current.findLast((line) => line.is === 'told')?.count ?? 0);
  }

  /** What earlier runs were asked and reported, for an agent that no longer has their conversation. */
  get past(): string[] {
    return this.earlier.flatMap((line) => {
      if (line.is === 'news') return line.text;
      return line.is === 'report' ? `You reported:\n${line.report.text}` : [];
    });
  }

  /** The call that the run was parked or cut off in. Calls are made one at a time, so there is one at most. */
  get openCall(): Step | undefined {
    const last = this.current.findLast(({ is }) => is === 'call' || is === 'answered');
    return last?.is === 'call' ? last.step : undefined;
  }

  /** The report, unless there has been news since. */
  get report(): Report | undefined {
    const last = this.current.at(-1);
    return last?.is === 'report' && this.untold.length === 0 ? last.report : undefined;
  }
}
