// The verbs that change the roster.

import type { Button } from '../../../contracts/adapter.ts';
import { Refusal, type Words } from '../../../outbox/wording.ts';
import { ACTIONS, type Action } from '../../../roster/admin.ts';
import { describeResults } from '../../../roster/describe-results.ts';
import type { Options } from '../../../roster/installer.ts';
import type { Result } from '../../../roster/results.ts';
import { isArchive } from '../../../roster/sources/archive.ts';
import type { Source } from '../../../roster/sources/open.ts';
import { standingFindings } from '../../../roster/version.ts';
import { forgetFor } from '../../../routing/learnt.ts';
import { getBlob } from '../../../store/blobs.ts';
import { stopWithdrawn } from '../../../tasks/withdrawn.ts';
import { type Decision, notice } from '../../decision.ts';
import type { Call } from '../command.ts';
import type { Parts, Verb } from './verb.ts';

const FLAG = /(?:^|\s+)--(activate|grant)(?=\s|$)/g;
const REASON = /(?:^|\s+)--reason[\s=]+(.*)$/s;
const QUOTED = /^["'`“<](.*)["'`”>]$/;
const LINK = /^\[.*\]\((.*)\)$/;
const PROGRESS_EVERY_MS = 2000;

export function changeVerbs(parts: Parts): Verb[] {
  const { store, outbox, tasks, reader, attachments, roster, rosterAdmin, installer, completer } = parts;

  /** The command's options, and what is left of its words. A slow change shows how far it has come. */
  function read({ message: { origin }, args: [words = ''], signal, w }: Call): [string, Options] {
    const flags = [...words.matchAll(FLAG)].map(([, flag]) => flag);
    const rest = words.replace(FLAG, '');
    let shownAt = Date.now();

    const options: Options = {
      actor: origin.author,
      reason: REASON.exec(rest)?.[1],
      activate: flags.includes('activate'),
      grant: flags.includes('grant'),
      signal,
      onProgress(done, total) {
        if (Date.now() - shownAt < PROGRESS_EVERY_MS) return;
        shownAt = Date.now();
        store
          .transaction((tx) => outbox.preview(tx, origin, w.roster.working(done, total)), origin.scope)
          .catch(() => {});
      },
    };
    return [rest.replace(REASON, '').trim(), options];
  }

  async function sentFiles({ message }: Call): Promise<Source[]> {
    const whole = await reader.read(message);
    const { files } = await attachments.fetch(whole);
    const packs = files.filter(({ name }) => isArchive(name) || /\.md$/i.test(name));
    if (packs.length === 0) throw new Refusal((w) => w.roster.noFile);

    const meant = packs.slice(-Math.max(1, whole.attachments.length));
    return Promise.all(meant.map(async ({ name, hash }) => ({ name, bytes: await getBlob(store.db, hash) })));
  }

  async function install(call: Call): Promise<Decision> {
    const [words, options] = read(call);
    const results: Result[] = [];

    for (const source of words ? [words.replace(QUOTED, '$1').replace(LINK, '$1')] : await sentFiles(call)) {
      results.push(...(await installer.install(source, options)));
    }
    return answer(results, call.w);
  }

  async function apply(action: Action, call: Call): Promise<Decision> {
    const [words, options] = read(call);
    const [first = '', ...more] = words.split(action === 'quarantine' ? /[\s，：]+/ : /[\s,，、]+/);
    const reasoned = action === 'quarantine' && options.reason === undefined;

    const results = await (reasoned
      ? rosterAdmin.apply(action, [first], {
          ...options,
          reason: words.slice(first.length).replace(/^[\s，：]+/, ''),
        })
      : rosterAdmin.apply(action, [first, ...more], options));

    const passed = action === 'validate' && results.length > 1 && results.some(({ ok }) => ok);
    return answer(
      results,
      call.w,
      ['validate', 'update', 'grant'].includes(action),
      passed ? [call.w.roster.toActivate] : [],
    );
  }

  async function answer(results: Result[], w: Words, offers = true, hints: string[] = []): Promise<Decision> {
    const stopped = await stopWithdrawn(store, roster, tasks);
    const text = [
      describeResults(results, roster, w),
      ...(stopped.length > 0 ? [w.roster.stopped(stopped)] : []),
      ...hints,
    ];

    return {
      do: 'notice',
      text: text.join('\n\n'),
      buttons: offers ? await nextStep(results, w) : [],
      afterwards: (signal) =>
        completer.completeAll(
          results.map(({ id }) => id),
          { signal },
        ),
    };
  }

  /** The button names the version that was shown, so it cannot grant a later one. */
  async function nextStep([only, ...others]: Result[], w: Words): Promise<Button[]> {
    const expert = only?.ok && others.length === 0 ? roster.get(only.id ?? null) : undefined;
    if (!expert || expert.state === 'quarantined' || (expert.state === 'active' && !expert.next)) return [];

    const version = await roster.newest(expert);
    const command = `/experts activate ${expert.card.id}@${version.hash.slice(0, 12)}`;
    if (version.granted || standingFindings(version, 'review').length === 0)
      return [{ label: w.roster.activate, command }];

    // A grant is offered only beside the words that say what it is for.
    const shown = only?.remarks.some(({ asks }) => asks);
    return shown ? [{ label: w.roster.grantAndActivate, command: `${command} --grant` }] : [];
  }

  return [
    { name: 'install', usage: 'SOURCE [--activate] [--grant]', args: /^(.*)$/s, run: install },
    ...ACTIONS.map(
      (name): Verb => ({ name, usage: 'EXPERT…', args: /^(.+)$/s, run: (call) => apply(name, call) }),
    ),
    {
      name: 'waive',
      usage: 'EXPERT NUMBER|all REASON',
      args: /^(\S+)\s+\[?(\d+|all)\]?\s+(.+)$/s,
      async run({ message, args: [name = '', which = '', reason = ''], w }) {
        return notice(
          (await rosterAdmin.waive(name, which, { actor: message.origin.author, reason })).phrase(w),
        );
      },
    },
    {
      name: 'forget',
      usage: 'EXPERT TASK|all',
      args: /^(\S+)\s+(?:#?([1-9]\d{0,8})|all)$/i,
      async run({ message, args: [name = '', task], w }) {
        return notice(
          w.roster.forgot(
            await forgetFor(
              store.db,
              roster.named(name).card.id,
              Number(task) || undefined,
              message.origin.author,
            ),
          ),
        );
      },
    },
    {
      name: 'edit',
      usage: 'EXPERT FIELD [VALUE | VALUE…]',
      args: /^(\S+)\s+(\S+)\s*(.*)$/s,
      async run({ message, args: [name = '', field = '', words = ''], w }) {
        const values = words.split(/\s*[|｜\n]\s*/).filter(Boolean);
        return notice(
          (await rosterAdmin.edit(name, field, values, { actor: message.origin.author })).phrase(w),
        );
      },
    },
  ];
}
