// Goes down an expert's list of executors. One that cannot start, or fails before anything outside was changed, hands
// the run to the next. Each handover is in the transcript, so the task stays with the one that took over.

import { z } from 'zod';
import type { Assignment, Executor, Outcome, Step, Wait } from '../contracts/executor.ts';
import { type Phrase, WORDS } from '../outbox/wording.ts';

export type Candidate = { id: string; title: Phrase } & ({ executor: Executor } | { obstacle: Phrase });

const handoverSchema = z.object({ handover: z.object({ from: z.string(), to: z.string() }) });
const heardSchema = z.object({ heard: z.string(), by: z.string() });

const TAKEN_OVER = 'You take over from another executor, whose unfinished work may be in the workspace.';

export class Fallback implements Executor {
  constructor(private readonly candidates: Candidate[]) {}

  async run(assignment: Assignment): Promise<Outcome> {
    const { brief, transcript, changedOutside, tell } = assignment;
    const w = WORDS[brief.language];
    const entries = [...transcript.current];

    const failed = handoversIn(entries).map(({ from }) => from);
    const holder = handoversIn([...transcript.earlier, ...entries]).at(-1)?.to;
    const line = this.candidates
      .filter(({ id }) => !failed.includes(id))
      .sort((a, b) => Number(b.id === holder) - Number(a.id === holder));

    for (const [at, candidate] of line.entries()) {
      const outcome: Outcome =
        'executor' in candidate
          ? await candidate.executor.run(this.shareOf(candidate, assignment, entries))
          : { kind: 'failure', reason: candidate.obstacle(w) };

      // An answer would mean nothing to the next executor without its question.
      if (outcome.kind === 'wait' && outcome.wait.for === 'answer')
        await transcript.append([{ heard: questionOf(outcome.wait), by: candidate.id }]);
      if (outcome.kind !== 'failure' && outcome.kind !== 'outage') return outcome;

      const next = line.slice(at + 1).find((other) => 'executor' in other);
      if (!next || (await changedOutside())) return outcome;

      const handover = { handover: { from: candidate.id, to: next.id } };
      await transcript.append([handover]);
      entries.push(handover);
      await tell(w.agent.takesOver(candidate.title(w), outcome.reason, next.title(w)));
    }
    return { kind: 'failure', reason: w.failure.noExecutor(assignment.card.title[brief.language]) };
  }

  /** The assignment with steps of its own, and with what the person said to the executors before it. */
  private shareOf(candidate: Candidate, assignment: Assignment, entries: unknown[]): Assignment {
    const { brief, transcript } = assignment;
    const place = this.candidates.indexOf(candidate);
    const own = (step: Step) => (place === 0 ? step : { ...step, id: `${place}/${step.id}` });

    const missed = entries
      .flatMap((entry) => heardSchema.safeParse(entry).data ?? [])
      .filter(({ by }) => by !== candidate.id);
    const takesOver = handoversIn(entries).length > 0;

    return {
      ...assignment,
      brief: {
        ...brief,
        request: [brief.request, ...missed.map(({ heard }) => heard)].join('\n'),
        limits: takesOver ? [...brief.limits, TAKEN_OVER] : brief.limits,
      },
      call: (step, sequence) => assignment.call(own(step), sequence?.map(own)),
      callApproved: (step) => assignment.callApproved(own(step)),
      record: (step, effect, work) => assignment.record(own(step), effect, work),
      transcript: {
        ...transcript,
        async hear(toEntry) {
          const copies: z.infer<typeof heardSchema>[] = [];
          const heard = await transcript.hear((words) => {
            copies.push({ heard: words, by: candidate.id });
            return toEntry(words);
          });

          if (copies.length > 0) await transcript.append(copies);
          entries.push(...copies);
          return heard;
        },
      },
    };
  }
}

function questionOf({ question, options }: Wait): string {
  return `[The person was asked: ${[question, ...options].join(' | ')}]`;
}

function handoversIn(entries: unknown[]) {
  return entries.flatMap((entry) => handoverSchema.safeParse(entry).data?.handover ?? []);
}
