// Scripts for the experts of a plan, by the step that each request is for.

import { calls, says, textOf } from './model.js';

/** The main agent forms this team for any request. */
export function plans(steps, more) {
  return ({ tools }) => (tools.includes('plan') ? calls('plan', { steps, ...more }) : calls('form_team'));
}

/**
 * Each script is a reply, or a function of `{ item, brief, round, made, last }`: the latest brief, how many the task has
 * had, and how many replies it has made to this one. Text is a report. `briefs` keeps each brief as it is first seen.
 */
export function bySteps(scripts) {
  const briefs = [];

  const expert = async ({ messages, last }) => {
    const isBrief = (message) => message.role === 'user' && /You do one step, named/.test(textOf(message));
    const at = messages.findLastIndex(isBrief);
    if (at === -1) return says('I am a team.');

    const brief = textOf(messages[at]);
    const [, step] = /You do one step, named ([^,]+),/.exec(brief);
    const item = /^This one only: (.*)/m.exec(brief)?.[1];
    const round = messages.filter(isBrief).length;
    const made = messages.slice(at).filter(({ role }) => role === 'assistant').length;
    if (made === 0) briefs.push({ step, item, round, brief, system: textOf(messages[0]) });

    const script = scripts[step];
    const reply = await (typeof script === 'function' ? script({ item, brief, round, made, last }) : script);
    return typeof reply === 'string' ? says(reply) : reply;
  };

  const of = (step) => briefs.filter((each) => each.step === step);
  return { expert, briefs, of, order: () => briefs.map(({ step, item }) => (item ? `${step} ${item}` : step)) };
}

/** A promise that a test keeps shut for as long as it likes. */
export function gate() {
  let open;
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  return Object.assign(opened, { open });
}

/** Lets nobody through until this many have come, which shows that they run at once. */
export function meeting(size) {
  const all = gate();
  let come = 0;
  return () => (++come >= size ? all.open() : all);
}
