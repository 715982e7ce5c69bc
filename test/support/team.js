// Scripts for the experts of a plan, by the step that each request is for.

import { stringify } from 'yaml';
import { calls, says, textOf } from './model.js';

/** The main agent forms this team for any request. */
export function plans(steps, more) {
  return ({ tools }) => (tools.includes('plan') ? calls('plan', { steps, ...more }) : calls('form_team'));
}

/**
 * Each script is a reply, or a function of `{ item, brief, round, made, last, system }`: the latest brief, how many the task has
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
    const system = textOf(messages[0]);
    if (made === 0) briefs.push({ step, item, round, brief, system });

    const script = scripts[step];
    const reply = await (typeof script === 'function'
      ? script({ item, brief, round, made, last, system })
      : script);
    return typeof reply === 'string' ? says(reply) : reply;
  };

  const of = (step) => briefs.filter((each) => each.step === step);
  return {
    expert,
    briefs,
    of,
    order: () => briefs.map(({ step, item }) => (item ? `${step} ${item}` : step)),
  };
}

/** Holds replies back until the test opens it. */
export function gate() {
  const [reached, opened] = [deferred(), deferred()];

  function hold(reply) {
    reached.resolve();
    return opened.promise.then(() => reply);
  }
  return { hold, reached: reached.promise, open: opened.resolve };
}

/** Holds replies back until this many are on their way, which shows that they run at once. */
export function meeting(size) {
  const door = gate();
  let come = 0;

  return (reply) => {
    if (++come >= size) door.open();
    return door.hold(reply);
  };
}

function deferred() {
  const made = {};
  made.promise = new Promise((resolve) => Object.assign(made, { resolve }));
  return made;
}

/** The files of a swarm skill, under its id. A role is its id, or its entry in the front matter. */
export function swarm(id, members, { workflow = '', bind = '', files = {} } = {}) {
  const roles = members.map((role) => (role.id ? role : { id: role, purpose: `Be ${role}` }));
  const head = stringify({
    name: id,
    description: `The ${id} team.`,
    version: '1.0.0',
    kind: 'swarm-skill',
    roles,
  });

  const all = {
    'SKILL.md': `---\n${head}---\n`,
    'workflow.md': workflow,
    'bind.md': bind,
    ...Object.fromEntries(
      roles.map((role) => [`roles/${role.id}.md`, `# Role: ${role.id}\n\nYou are ${role.id}.\n`]),
    ),
    ...files,
  };
  return Object.fromEntries(Object.entries(all).map(([path, content]) => [`${id}/${path}`, content]));
}
