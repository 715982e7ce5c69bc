// `skillmoe expert`: the roster. It writes to the store, where a running gateway sees each change within a second.

import { existsSync, readdirSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { basename } from 'node:path';
import type { Core } from '../app/core.ts';
import { expandPath } from '../config/home.ts';
import type { Setting } from '../config/setting.ts';
import type { Finding } from '../contracts/expert.ts';
import { OPERATOR } from '../contracts/task.ts';
import { oneLine } from '../contracts/text.ts';
import { bilingual, WORDS, type Words } from '../outbox/wording.ts';
import type { Action } from '../roster/admin.ts';
import { historyOf } from '../roster/audit.ts';
import { describeExpert, describeFinding, describeHealth, describeHistory } from '../roster/describe.ts';
import { describeTally } from '../roster/describe-results.ts';
import { tarball } from '../roster/export.ts';
import type { Options } from '../roster/installer.ts';
import { expertId } from '../roster/pack.ts';
import { writeFiles } from '../roster/pack-store.ts';
import type { Result } from '../roster/results.ts';
import { matching } from '../roster/roster.ts';
import { scaffold } from '../roster/scaffold.ts';
import type { Found } from '../roster/source.ts';
import { admissionOf } from '../roster/version.ts';
import { forgetFor, learntExamples } from '../routing/learnt.ts';
import { EXIT, Failure, printJson, printMessage, printTable, progress } from './output.ts';
import { withCore } from './setting.ts';
import { forShell } from './shell-words.ts';

type Flags = Pick<Options, 'activate' | 'grant' | 'reason'> & { json?: boolean };

export function check(source: string, { json }: Flags) {
  return withRoster(async ({ installer }, w) => {
    const experts = [];
    for await (const found of installer.admit(source)) experts.push(admitted(found));

    if (experts.some(({ admission }) => admission === 'quarantine')) process.exitCode = EXIT.failed;
    if (json)
      return printJson({
        experts: experts.map((each) => ({ ...each, findings: inWords(each.findings, w) })),
      });

    printTable(
      experts.flatMap(({ id, format, admission, findings }) => [
        [admission, `${id} (${format})`],
        ...findings.map((finding) => ['', oneLine(`${finding.level}: ${describeFinding(finding, w)}`, 1000)]),
      ]),
    );
  });
}

export function install(source: string, flags: Flags) {
  return change(flags, ({ installer }, options) => installer.install(source, options));
}

export function apply(action: Action, targets: string[], flags: Flags) {
  return change(flags, ({ rosterAdmin }, options) => rosterAdmin.apply(action, targets, options));
}

export function waive(name: string, which: string, reason: string[], flags: Flags) {
  return change(flags, async ({ rosterAdmin }, { actor }) => [
    await rosterAdmin.waive(name, which, { actor, reason: reason.join(' ') }),
  ]);
}

export function edit(name: string, field: string, values: string[], flags: Flags) {
  return change(flags, async ({ rosterAdmin }, options) => [
    await rosterAdmin.edit(name, field, values, options),
  ]);
}

export function list(filter = '', { json, page, size }: Flags & { page?: number; size: number }) {
  return withRoster(async ({ roster }) => {
    const all = matching(roster.all, filter);
    const experts = page ? all.slice((page - 1) * size, page * size) : all;

    if (json)
      printJson({ experts: experts.map(({ card: { id, version }, state }) => ({ id, state, version })) });
    else
      printTable(
        experts.map(({ card, state, next }) => [
          card.id,
          state,
          card.version + (next ? '+' : ''),
          oneLine(card.description, 70),
        ]),
      );
  });
}

export function show(name: string, { json }: Flags) {
  return withRoster(async ({ roster }, w) => {
    const expert = roster.named(name);
    const newest = await roster.newest(expert);
    if (!json) return printMessage({ text: describeExpert(expert, w, newest) });

    const { card, portable, state, hash, source, granted } = expert;
    const update = expert.next && {
      version: newest.card.version,
      hash: newest.hash,
      asks: newest.portable.permissions,
    };
    printJson({
      ...card,
      asks: portable.permissions,
      state,
      hash,
      source,
      granted,
      update,
      findings: inWords(newest.findings, w),
    });
  });
}

export function health({ json }: Flags) {
  return withRoster(async ({ rosterHealth }, w) => {
    const found = await rosterHealth();
    await (json
      ? printJson(found)
      : printMessage({ text: describeHealth(found, w, Number.POSITIVE_INFINITY) }));
  });
}

export function history(id: string, { json }: Flags) {
  return withRoster(async ({ store }, w, { config }) => {
    const changes = await historyOf(store.db, id.toLowerCase());
    if (changes.length === 0) throw new Failure(w.roster.noHistory(id));

    await (json
      ? printJson({ changes })
      : printMessage({ text: describeHistory(changes, w, config.timezone) }));
  });
}

export function learnt(name: string, { json }: Flags) {
  return withRoster(async ({ store, roster }, w) => {
    const { id } = roster.named(name).card;
    const examples = await learntExamples(store.db, id);
    if (!json && examples.length === 0) console.error(w.roster.learnt(id, []));

    if (json) printJson({ examples: examples.map(({ task, kind, text }) => ({ task, kind, text })) });
    else printTable(examples.map(({ task, kind, text }) => [`#${task}`, kind, text]));
  });
}

export function forget(name: string, task: number | undefined, { json }: Flags) {
  return withRoster(async ({ store, roster }, w) => {
    const forgotten = await forgetFor(store.db, roster.named(name).card.id, task, OPERATOR.author);

    if (json) printJson({ forgotten });
    else console.log(w.roster.forgot(forgotten));
  });
}

export async function create(name: string, place: string | undefined, { json }: Flags): Promise<void> {
  const id = expertId.safeParse(name);
  if (!id.success) throw new Failure(`"${name}" cannot be an id: ${id.error.issues[0]?.message}.`);

  const folder = emptyFolder(place ?? id.data);
  await scaffold(id.data, folder);

  if (json) printJson({ id: id.data, folder });
  else console.log(`Wrote ${folder}. Edit it, then: skillmoe expert install ${place ?? id.data} --activate`);
}

export function exportTo(name: string, place: string | undefined, { json }: Flags) {
  return withRoster(async ({ roster, exported }) => {
    const expert = roster.named(name);
    const { id } = expert.card;
    const files = await exported(expert);

    if (/\.zip$/i.test(place ?? '')) throw new Failure('Name a folder, or a file that ends in .tar.gz.');
    const isFile = /\.(tar\.gz|tgz)$/i.test(place ?? '');
    const path = isFile ? expandPath(place ?? '') : emptyFolder(place ?? id);
    await (isFile ? writeFile(path, await tarball(id, files), { flag: 'wx' }) : writeFiles(files, path));

    if (json) printJson({ id, [isFile ? 'file' : 'folder']: path });
    else console.log(`Wrote ${path}.`);
  });
}

function change({ json, ...flags }: Flags, work: (core: Core, options: Options) => Promise<Result[]>) {
  return withRoster(async (core, w) => {
    const results = await work(core, {
      ...flags,
      actor: OPERATOR.author,
      onProgress: progress(w.roster.working),
    });
    await core.completer.completeAll(
      results.map(({ id }) => id),
      { onProgress: progress(w.roster.writingCards) },
    );

    const experts = results.map(({ id = null, ok, phrase }) => {
      const { state = null, card } = core.roster.get(id) ?? {};
      return { id, ok, state, version: card?.version ?? null, message: forShell(core.redact(phrase(w))) };
    });
    if (json) printJson({ experts });

    for (const { ok, message } of experts) {
      if (!ok) process.exitCode = EXIT.failed;
      if (!ok) console.error(message);
      else if (!json) console.log(message);
    }
    if (!json && results.length !== 1) console.log(describeTally(results, core.roster, w));
  });
}

/** With no gateway running, nothing else has looked at the home's own folder of experts. */
function withRoster(work: (core: Core, w: Words, setting: Setting) => Promise<void>) {
  return withCore(async (core, setting) => {
    await core.ownFolder.catchUp();
    await work(core, WORDS[setting.language], setting);
  });
}

function admitted(found: Found) {
  if ('pack' in found) {
    const {
      card: { id, format, description },
      findings,
    } = found.pack;
    return { id, format, description, admission: admissionOf(findings), findings };
  }

  const text = bilingual(found.phrase ?? (() => found.problem));
  const findings: Finding[] = [{ check: 'front matter', rule: 'unreadable', level: 'quarantine', text }];
  return {
    id: basename(found.folder),
    format: 'unknown',
    description: '',
    admission: 'quarantine',
    findings,
  };
}

function inWords(findings: Finding[], w: Words) {
  return findings.map((finding) => ({ ...finding, text: finding.text[w.language] }));
}

function emptyFolder(place: string): string {
  const folder = expandPath(place);
  if (existsSync(folder) && readdirSync(folder).length > 0)
    throw new Failure(`${folder} is not empty. Name another folder.`);
  return folder;
}
