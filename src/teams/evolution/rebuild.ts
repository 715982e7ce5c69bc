// A team's next version, with its good records built in. It is a pure function of the files, so that what an admin is
// shown is what they confirm.

import { stringify } from 'yaml';
import { decodeText } from '../../config/decode.ts';
import type { Card } from '../../contracts/expert.ts';
import { type Plan, planStep, type Role } from '../../contracts/plan.ts';
import { oneLine } from '../../contracts/text.ts';
import { chaptersOf } from '../../roster/formats/chapters.ts';
import { readFrontMatter } from '../../roster/formats/front-matter.ts';
import { at, itemsOf, textOf } from '../../roster/formats/loose.ts';
import type { PackFile } from '../../roster/pack.ts';
import { freeId } from '../graph.ts';
import { writeWorkflow } from '../swarm/write.ts';
import { isJob, JOBS } from './friction.ts';
import { isAdvice, type TeamRecord } from './record.ts';

interface Rebuilt {
  version: string;
  files: PackFile[];
  plan: Plan;
  roles: Pick<Role, 'id' | 'purpose'>[];
  applied: TeamRecord[];
}

export function rebuild(
  { roles = [], version: old }: Card,
  files: PackFile[],
  plan: Plan,
  records: TeamRecord[],
): Rebuilt {
  const texts = new Map<string, string>();
  const pathOf = (wanted: string) =>
    files.find(({ path }) => path.toLowerCase() === wanted.toLowerCase())?.path ?? wanted;
  const read = (path: string) =>
    texts.get(pathOf(path)) ??
    decodeText(files.find((file) => file.path === pathOf(path))?.bytes ?? Buffer.alloc(0));
  const write = (path: string, text: string) => texts.set(pathOf(path), text);

  const teach = ({ id, file = `roles/${id}.md`, purpose }: Role, lesson: string) =>
    write(file, withLesson(read(file) || `# Role: ${id}\n\n${purpose}\n`, lesson));

  const added: (Pick<Role, 'id' | 'purpose'> & { from: Role })[] = [];
  const applied: TeamRecord[] = [];
  let { steps } = plan;

  for (const record of records) {
    // A role that another expert plays has no prompt here.
    const meant = roles.filter(({ id, expert }) => !expert && (!record.role || id === record.role));
    const [from] = meant;

    if (record.action === 'SPLIT_ROLE' && record.role && from) {
      const job = textOf(at(record.entry, 'change_directive.new_role'));
      const id = freeId(isJob(job) ? job : from.id, [...roles, ...added, ...steps]);
      const { title, work: purpose } = isJob(job)
        ? JOBS[job]
        : { title: id, work: oneLine(record.content, 150) };

      added.push({ id, purpose, from });
      write(`roles/${id}.md`, roleFile(title, purpose, from.id));
      teach(from, `Leave this to ${id}, whatever else you are told: ${purpose}.`);
      steps = beside(steps, from.id, id, `${purpose}, as far as the request asks for it.`);
    } else if (isAdvice(record) && from) {
      for (const role of meant) teach(role, record.content);
    } else continue;

    applied.push(record);
  }

  const version = nextVersion(old);
  const { fields, body } = readFrontMatter(read('SKILL.md'));
  const entries = added.map(({ id, purpose, from }) => ({
    id,
    kind: 'ai_agent',
    purpose,
    skills: from.skills,
    tools: from.programs,
  }));

  write(
    'SKILL.md',
    `---\n${stringify({ ...fields, version, roles: [...itemsOf(fields.roles), ...entries] })}---\n\n${body}\n`,
  );
  if (read('expert.yaml'))
    write('expert.yaml', read('expert.yaml').replace(/^version:.*/m, `version: ${version}`));
  if (added.length > 0) write('workflow.md', writeWorkflow({ ...plan, steps }));

  const changed = [...texts].map(([path, text]) => ({ path, bytes: Buffer.from(text), executable: false }));
  return {
    version,
    files: [...files.filter(({ path }) => !texts.has(path)), ...changed],
    plan: { ...plan, steps },
    roles: [...roles, ...added],
    applied,
  };
}

/** The new role works beside the old one's last step, from the same inputs and for the same readers. */
function beside(steps: Plan['steps'], from: string, id: string, goal: string): Plan['steps'] {
  const old = steps.findLast(({ by }) => by === from);
  if (!old) return steps;

  const { each, when } = old;
  const needs = [...new Set([...old.needs, ...(old.reviews ? [old.reviews] : [])])];

  return [
    ...steps.map((step) => (step.needs.includes(old.id) ? { ...step, needs: [...step.needs, id] } : step)),
    planStep({ id, by: id, goal, needs, each, when, optional: true }),
  ];
}

function roleFile(title: string, purpose: string, from: string): string {
  return `# Role: ${title}\n\n${purpose}. Work from what you are given, and leave the rest to ${from} and the others. If the request calls for none of this, say so in one line.\n`;
}

function withLesson(file: string, lesson: string): string {
  const heading = chaptersOf(file).at(-1)?.heading === 'Lessons' ? '' : '\n## Lessons\n\n';
  return `${file.trimEnd()}\n${heading}- ${oneLine(lesson, 1000)}\n`;
}

function nextVersion(version: string): string {
  const [major = 0, minor = 0] = version.match(/\d+/g)?.map(Number) ?? [];
  return `${major}.${minor + 1}.0`;
}
