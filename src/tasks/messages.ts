// What people are told about a run, rendered from its stored row and from nothing else.

import type { Outgoing } from '../contracts/adapter.ts';
import type { Check, Report } from '../contracts/report.ts';
import { oneLine } from '../contracts/text.ts';
import { WORDS, type Words } from '../outbox/wording.ts';
import type { Roster } from '../roster/roster.ts';
import { decisionMessage, gistOf } from './asks/messages.ts';
import { isVeryLong, openingOf, WHOLE_RESULT } from './opening.ts';
import type { Run } from './runs.ts';
import { isOpen, isPaused, mayBeChecked } from './states.ts';

const MOST_ITEMS = 30;
const LONGEST_ITEM = 1000;

const wordsOf = (run: Run) => WORDS[run.origin.language];

/** Who does a run's work, as people know them. */
export function titleOf({ expert, part }: Run, roster: Roster, w: Words): string {
  return part?.title ?? (expert ? roster.title(expert, w.language) : w.plan.title);
}

export function stateOf({ state, wait }: Run, w: Words): string {
  return state === 'waiting' && wait ? w.waitingFor[wait.for] : w.runState[state];
}

export function announcement(run: Run, expert: string): Outgoing {
  const w = wordsOf(run);
  const first = run.expert
    ? w.task.announce(run.task, expert, run.reason)
    : w.plan.announce(run.task, run.reason);
  const text = run.number === 1 ? first : w.task.continuing(run.task, expert);
  return { text, threaded: true, ...progress(run) };
}

/** The part of an announcement that changes as its run moves. */
export function progress(run: Run): Pick<Outgoing, 'footer' | 'buttons'> {
  const w = wordsOf(run);
  const { state, task } = run;

  if (!isOpen(state)) {
    const took = w.duration((run.endedAt ?? 0) - (run.startedAt ?? run.createdAt));
    return { footer: w.task.ended(w.runState[state], took), buttons: [] };
  }

  const buttons = [{ label: w.button.stop, command: `/stop ${task}` }];
  if (run.number === 1) buttons.push({ label: w.button.wrongExpert, command: `/wrong ${task}` });

  const parked = state === 'waiting' || state === 'interrupted';
  return { footer: parked ? stateOf(run, w) : (run.progress ?? undefined), buttons };
}

/** What a run that has stopped working has to say: its result, its question, or why there is neither. */
export function outcome(run: Run, expert: string, w = wordsOf(run)): Outgoing {
  const { report, verdict, wait, state } = run;
  const task = isOpen(state) ? run.root : run.task;
  const ending = run.ending ?? '';
  const schedule = run.origin.unattended && !run.parent ? [run.reason] : [];
  const letter = { mention: true, threaded: true };

  if (run.shortcut) return { text: w.task.shortcut(expert, report?.text ?? ending) };

  if (wait && isPaused(run)) {
    const buttons = [
      { label: wait.more ? w.button.more(wait.more) : w.button.goOn, command: `/more ${task}` },
      { label: w.button.keep, command: `/keep ${task}` },
    ];
    return { ...letter, text: w.budget.paused(task, wait.question), footer: wait.footer, buttons };
  }

  if (state === 'waiting' && wait && wait.for !== 'answer')
    return { ...letter, ...decisionMessage(wait, task, w) };

  if (state === 'waiting' && wait) {
    const buttons = wait.options.map((label, at) => ({
      label,
      command: `/continue ${task}.${wait.ask} ${at + 1}`,
    }));
    const options = wait.options.map((option, at) => `${at + 1}. ${option}`).join('\n');
    return {
      ...letter,
      text: `${wait.question}\n\n${options}`.trim(),
      footer: w.task.asks(task, expert),
      buttons,
    };
  }

  if (state === 'done' && report && verdict) {
    const heading = w.task.verdict(task, expert, w.verdict[verdict]);
    return {
      ...letter,
      text: reportText(report, w),
      footer: [heading, ...grounds(run.checks, w), ...schedule].join('\n'),
    };
  }

  if (state === 'cancelled')
    return { text: w.task.stopped(task, ending), footer: schedule[0], threaded: true };

  const again = { label: w.button.retry, command: `/retry ${task}` };
  if (state === 'failed')
    return { ...letter, text: w.task.failed(task, ending), footer: schedule[0], buttons: [again] };

  const drop = { label: w.button.drop, command: `/stop ${run.task}` };
  const check = mayBeChecked(run) ? [{ label: w.button.check, command: `/check ${task}` }] : [];
  const footer = run.parent ? w.plan.dropStep(run.task, expert) : undefined;
  return { ...letter, text: w.task.interrupted(task, ending), footer, buttons: [...check, again, drop] };
}

/** What someone is told who has said more to a run that is open. */
export function receipt(run: Run, { task: w }: Words): string {
  if (isPaused(run)) return w.addedToPaused(run.root);
  if (run.state === 'interrupted') return w.addedToInterrupted(run.root);
  return (run.state === 'waiting' && !run.parent ? w.addedBeforeDecision : w.added)(run.root);
}

/** Where a run stands: one line, and for a plan that has items, one more for each. */
export function status(run: Run, expert: string, w: Words, now: number): string {
  const state = run.verdict ? `${w.runState[run.state]}, ${w.verdict[run.verdict]}` : stateOf(run, w);
  const time = w.duration((run.endedAt ?? now) - (run.startedAt ?? run.createdAt));
  const line = (detail: string) => w.task.status(run.task, expert, state, time, oneLine(detail, 160));

  if (run.state === 'waiting' && run.wait) return line(gistOf(run.wait));

  const detail = (isOpen(run.state) ? run.progress : run.ending) ?? '';
  const items = run.team && isOpen(run.state) ? detail.split('\n') : [];
  return items.length > 1 ? [line(''), ...items].join('\n') : line(detail.replace(/`{3,}/g, ''));
}

function reportText({ text, risks, sources }: Report, w: Words): string {
  const body = isVeryLong(text) ? [openingOf(text), w.task.inFull(WHOLE_RESULT)] : [text];

  const list = (title: string, items: string[]) => {
    const lines = items.slice(0, MOST_ITEMS).map((item) => oneLine(item, LONGEST_ITEM));
    return lines.length > 0
      ? [`**${title}**\n- ${lines.join('\n- ')}${items.length > MOST_ITEMS ? '\n- …' : ''}`]
      : [];
  };
  return [...body, ...list(w.task.risks, risks), ...list(w.task.sources, sources)].join('\n\n');
}

function grounds(checks: Check[], w: Words): string[] {
  const groups: [string, (check: Check) => boolean][] = [
    [w.grounds.failed, ({ status }) => status === 'failed'],
    [w.grounds.checked, ({ status, by }) => status === 'passed' && by !== 'model'],
    [w.grounds.judged, ({ status, by }) => status === 'passed' && by === 'model'],
    [w.grounds.unconfirmed, ({ status }) => status === 'unconfirmed'],
  ];

  const lines = groups.flatMap(([label, fits]) => {
    const texts = checks.filter(fits).map(({ text }) => oneLine(text, 300).replace(/[.。]$/, ''));
    return texts.length > 0 ? [w.grounds.line(label, texts)] : [];
  });
  return checks.every(({ by }) => by === 'file') ? [...lines, w.grounds.contentUnchecked] : lines;
}
