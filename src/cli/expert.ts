// `skillmoe expert`: the roster. It writes to the store, where a running gateway sees each change within a second.

import { existsSync, readdirSync } from 'node:fs';
import { basename } from 'node:path';
import type { Core } from '../app/core.ts';
import { OPERATOR } from '../chat/assign.ts';
import { expandPath } from '../config/home.ts';
import { oneLine } from '../contracts/text.ts';
import { WORDS } from '../outbox/wording.ts';
import type { Action, Options, Result } from '../roster/admin.ts';
import { admissionOf, inspect } from '../roster/admission.ts';
import { describeExpert } from '../roster/describe.ts';
import { expertId } from '../roster/pack.ts';
import { writePack } from '../roster/pack-store.ts';
import { scaffold } from '../roster/scaffold.ts';
import { packsIn } from '../roster/source.ts';
import { EXIT, Failure, printJson, printMessage, printTable } from './output.ts';
import { withCore } from './setting.ts';

type Flags = Omit<Options, 'actor'> & { json?: boolean };

const FORMAT = 'agent-skill';

export function check(source: string, { json }: Flags) {
  return withCore(async ({ toolbox }, { language }) => {
    const experts = [];

    for await (const found of packsIn(source)) {
      if ('problem' in found) {
        const findings = [{ level: 'quarantine', text: found.problem }];
        experts.push({
          id: basename(found.folder),
          format: FORMAT,
          description: '',
          admission: 'quarantine',
          findings,
        });
        continue;
      }

      const { id, description } = found.pack.card;
      const all = inspect(found.pack, toolbox.names);
      const findings = all.map(({ level, text }) => ({ level, text: text[language] }));
      experts.push({ id, format: FORMAT, description, admission: admissionOf(all), findings });
    }

    if (experts.some(({ admission }) => admission === 'quarantine')) process.exitCode = EXIT.failed;
    if (json) return printJson({ experts });

    printTable(
      experts.flatMap(({ id, admission, findings }) => [
        [admission, id],
        ...findings.map(({ text }) => ['', oneLine(text, 1000)]),
      ]),
    );
  });
}

export function install(source: string, flags: Flags) {
  return report(flags, ({ rosterAdmin }, options) => rosterAdmin.install(source, options));
}

export function apply(action: Action, targets: string[], flags: Flags) {
  return report(flags, ({ rosterAdmin }, options) => rosterAdmin.apply(action, targets, options));
}

export function list({ json }: Flags) {
  return withCore(async ({ roster }) => {
    if (json)
      printJson({ experts: roster.all.map(({ card: { id, version }, state }) => ({ id, state, version })) });
    else
      printTable(
        roster.all.map(({ card, state }) => [card.id, state, card.version, oneLine(card.description, 70)]),
      );
  });
}

export function show(name: string, { json }: Flags) {
  return withCore(async ({ roster }, { language }) => {
    const expert = roster.named(name);
    const { card, state, hash, source, granted } = expert;
    const findings = expert.findings.map(({ level, text }) => ({ level, text: text[language] }));

    if (json) printJson({ ...card, state, hash, source, granted, findings });
    else await printMessage({ text: describeExpert(expert, WORDS[language]) });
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
  return withCore(async ({ roster, store }) => {
    const { card, hash } = roster.named(name);
    const folder = emptyFolder(place ?? card.id);
    await writePack(store.db, hash, folder);

    if (json) printJson({ id: card.id, folder });
    else console.log(`Wrote ${folder}.`);
  });
}

function report({ json, ...flags }: Flags, work: (core: Core, options: Options) => Promise<Result[]>) {
  return withCore(async (core, { language }) => {
    const w = WORDS[language];
    const results = await work(core, { ...flags, actor: OPERATOR.author });

    const experts = results.map(({ id = null, ok, phrase }) => {
      const expert = core.roster.get(id);
      return {
        id,
        ok,
        state: expert?.state ?? null,
        version: expert?.card.version ?? null,
        message: core.redact(phrase(w)),
      };
    });

    if (json) printJson({ experts });
    else if (experts.length === 0) console.log(w.roster.nothingToDo);

    for (const { ok, message } of experts) {
      if (!ok) process.exitCode = EXIT.failed;
      if (!ok) console.error(message);
      else if (!json) console.log(message);
    }
  });
}

function emptyFolder(place: string): string {
  const folder = expandPath(place);
  if (existsSync(folder) && readdirSync(folder).length > 0)
    throw new Failure(`${folder} is not empty. Name another folder.`);
  return folder;
}
