// Reads a workflow.md with no model. How a step depends on others is taken from its own fields, else from the
// flowchart, else from the order of the sections.

import type { Plan, PlanStep, Role } from '../../contracts/plan.ts';
import { bulletOf, chapterOn, chaptersOf } from '../../roster/formats/chapters.ts';
import { unique } from '../../roster/formats/loose.ts';
import { slugOf } from '../../roster/formats/swarm.ts';
import { freeId, sourcesOf } from '../graph.ts';
import { byChart, drawnSections } from './drawn.ts';
import { rolesIn } from './mentions.ts';
import { chartsIn } from './mermaid.ts';
import { type Field, linesOf, namesIn, numbersIn, type Section, sectionsOf } from './sections.ts';
import { type Placed, sharedGates, stepOf } from './step.ts';

export type Workflow = Omit<Plan, 'bounds'>;

const TEAM_GATES = /^(team gates|团队门禁)/i;
const NOTHING = /^(none|nothing|n\/a|无|[—–-])[.。]?$/i;
const ALL_EARLIER =
  /\ball\b.*\b(stages|steps|roles|outputs|reports|results)\b|(所有|全部).*(输出|产出|结果|报告)/i;
const IN_TURN = /\bthen\b|→|->|然后|^\W*(serial|sequential)|^串行/i;

export function readWorkflow(text: string, roles: Role[]): Workflow {
  const chapters = chaptersOf(text);
  const charts = chartsIn(text);
  const gates = (chapterOn(chapters, TEAM_GATES)?.own ?? '')
    .split('\n')
    .flatMap((line) => bulletOf(line) ?? []);

  const written = sectionsOf(chapters, roles);
  const readings = [written, ...charts.map((chart) => drawnSections(chart, roles))].map((sections) => {
    const placed = place(sections);
    const drawn = charts.map((chart) => byChart(placed, chart, roles)).find(Boolean);
    const steps = drawn || sections === written ? linked(placed, sections, drawn) : [];

    return { steps, acceptance: [...sections.flatMap(sharedGates), ...gates] };
  });

  const whole = readings.find(({ steps }) => unplaced(steps, roles).length === 0);
  return whole ?? readings[0] ?? { steps: [], acceptance: [] };
}

/** The gateway leads, so a leader among the roles needs no step. */
export function unplaced(steps: PlanStep[], roles: Role[]): string[] {
  return roles
    .map(({ id }) => id)
    .filter((id) => !steps.some(({ by }) => by === id) && !/^(team-)?lead(er)?$/.test(slugOf(id)));
}

/** A step is named after its role, unless it has a name of its own. */
function place(sections: Section[]): Placed[] {
  const nameOf = ({ fields, roles }: Section) =>
    roles.length === 1 ? namesIn(fields.id?.text ?? '')[0] : undefined;
  const taken = sections.map((section) => ({ id: nameOf(section) ?? '' }));

  const free = (name: string) => {
    const id = freeId(name, taken);
    taken.push({ id });
    return id;
  };

  return sections.flatMap((section) =>
    section.roles.map((role) => ({
      role,
      section,
      step: stepOf(nameOf(section) ?? free(slugOf(role.id)), role, section),
    })),
  );
}

function linked(placed: Placed[], sections: Section[], drawn?: PlanStep[]): PlanStep[] {
  const steps: PlanStep[] = [];

  for (const [at, one] of placed.entries()) {
    const { needs, each, when, reviews, input } = one.section.fields;
    if (needs || each || when || reviews) {
      steps.push(byFields(one, placed, sections));
      continue;
    }

    const step = drawn?.[at] ?? byOrder(one, placed);
    const earlier = placed.slice(0, at).filter(({ section }) => section !== one.section);
    steps.push({
      ...step,
      needs: unique([...step.needs, ...citedIn(input, earlier, ancestorsOf(step, steps))]),
    });
  }
  return steps;
}

/** A name that fits nothing is kept as it is, so that the plan's flaw names it. */
function byFields({ step, section }: Placed, placed: Placed[], sections: Section[]): PlanStep {
  const others = placed.filter((other) => other.section !== section);

  function stepsCalled(name: string): string[] {
    if (placed.some((other) => other.step.id === name)) return [name];

    const number = numbersIn(name)[0] ?? name;
    const cited = sections.findIndex((other) => other.number === number);
    if (cited >= 0) {
      // A leader's step stands for the work before it.
      const meant = sections.slice(0, cited + 1).findLast(({ roles }) => roles.length > 0);
      return others.filter((other) => other.section === meant).map((other) => other.step.id);
    }

    const named = others.findLast((other) => slugOf(other.step.id) === slugOf(name));
    const played = others.find(({ role }) => rolesIn(name, [role]).length > 0);
    return [(named ?? played)?.step.id ?? name];
  }

  const stepsIn = (field?: Field) =>
    linesOf(field)
      .filter((line) => !NOTHING.test(line))
      .flatMap(namesIn)
      .flatMap(stepsCalled);

  const { needs, each, when, reviews } = section.fields;
  const condition = when && !NOTHING.test(when.text) ? when.text : '';
  const [decider, ...is] = namesIn(
    condition.includes('`') ? condition : condition.replace(/\sis\s|[=:：为是]/, ','),
  );

  return {
    ...step,
    needs: unique(stepsIn(needs)),
    each: stepsIn(each)[0],
    when: decider ? { step: stepsCalled(decider)[0] ?? decider, is } : undefined,
    reviews: stepsIn(reviews)[0],
  };
}

/** The roles of one section work side by side, unless it says otherwise. */
function byOrder(one: Placed, placed: Placed[]): PlanStep {
  const { step, section } = one;
  const before = placed.slice(0, placed.indexOf(one));

  const { executor, order } = section.fields;
  const inTurn = [executor, order].some((field) => IN_TURN.test(field?.text ?? ''));
  const last = before.findLast((other) => inTurn || other.section !== section);

  const needed =
    last?.section === section ? [last] : before.filter((other) => other.section === last?.section);
  return { ...step, needs: needed.map((other) => other.step.id) };
}

/** Of the steps that it waits for anyway, those whose results its Input asks for. */
function citedIn(input: Field | undefined, earlier: Placed[], ancestors: Set<string>): string[] {
  const text = linesOf(input).join('\n');
  const roles = rolesIn(text, unique(earlier.map(({ role }) => role)));
  const numbers = numbersIn(text);

  return earlier
    .filter(
      ({ role, section }) =>
        ALL_EARLIER.test(text) || roles.includes(role) || numbers.includes(section.number ?? ''),
    )
    .map(({ step }) => step.id)
    .filter((id) => ancestors.has(id));
}

function ancestorsOf(step: PlanStep, steps: PlanStep[]): Set<string> {
  const found = new Set(sourcesOf(step));
  for (const id of found)
    for (const source of steps.filter((other) => other.id === id).flatMap(sourcesOf)) found.add(source);
  return found;
}
