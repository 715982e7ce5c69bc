// Makes a swarm skill of a plan that went well. A model rewrites it for any request of its kind, and code then keeps
// only those of its texts that share no word with this request, other than words that the roster's cards use too.

import { createHash } from 'node:crypto';
import { stringify } from 'yaml';
import { z } from 'zod';
import type { Card } from '../../contracts/expert.ts';
import { type Plan, type PlanStep, planStep } from '../../contracts/plan.ts';
import { jsonIn, oneLine } from '../../contracts/text.ts';
import { termsOf } from '../../memory/terms.ts';
import type { Write } from '../../models/models.ts';
import { freeId, inOrder, sourcesOf } from '../graph.ts';
import type { Stage } from '../stage.ts';
import { writeWorkflow } from '../swarm/write.ts';

const SYSTEM = `You turn one team's plan into a template for any request of its kind. Others will read it, so it must hold nothing
of this request: no name, place, product, figure, date, link or subject, in any language. Write in the plan's language.

Answer with JSON alone, with one goal for each step, in order:
{"name": "two-or-three-english-words", "description": "What such a team is for, in a sentence", "goals": ["…"]}`;

const PLAIN_OUTCOME = /^(?:yes|no|ok|pass|fail|good|bad|other|none|是|否|通过|不通过|正常|异常|其他)$/i;

const answerSchema = z.object({ name: z.string(), description: z.string(), goals: z.array(z.string()) });
type Answer = z.infer<typeof answerSchema>;

export function isWorthKeeping({ steps }: Plan): boolean {
  return new Set(steps.map(({ by }) => by)).size > 1 && steps.some((step) => sourcesOf(step).length > 0);
}

/** The same for any two plans in which the same experts work together in the same way. */
export function shapeOf(plan: Plan): string {
  const steps = anonymous(plan).map((step) => [step.by, sourcesOf(step), step.each, step.reviews]);
  return createHash('sha256').update(JSON.stringify(steps)).digest('hex').slice(0, 8);
}

/** The pack's files by path. Undefined where even its outcomes speak of the request. */
export async function generalise(
  { plan, requests, brief }: Stage,
  cards: Card[],
  write: Write,
): Promise<Record<string, string> | undefined> {
  const steps = anonymous(plan);
  const goals = steps.map(({ goal }) => goal);

  const common = new Set(
    termsOf(JSON.stringify(cards.map(({ description, can, examples }) => [description, can, examples]))),
  );
  // The main agent may have taken these from anywhere in the chat, and they would be copied as they are.
  const outcomes = steps.flatMap((step) => step.outcomes).filter((outcome) => !PLAIN_OUTCOME.test(outcome));
  const own = new Set(
    termsOf([...requests, brief.background, ...brief.limits, ...goals, ...outcomes].join('\n')),
  );
  const privateIn = (text: string) =>
    termsOf(text).filter(
      (term) => own.has(term) && (/\d/.test(term) || (!common.has(term) && term.length > 1)),
    );

  if (privateIn(outcomes.join(' ')).length > 0) return undefined;

  const ask = async (system: string) => {
    const reply = await write(system, JSON.stringify(steps.map(({ by, goal }) => ({ by, goal }))));
    return answerSchema.safeParse(jsonIn(reply)).data;
  };
  const first = await ask(SYSTEM);
  const leaked = [...new Set(privateIn(textsOf(first).join('\n')))];
  const answer =
    leaked.length > 0 ? await ask(`${SYSTEM}\n\nUse none of these: ${leaked.join(', ')}`) : first;

  const kept = (text = '') => (privateIn(text).length === 0 ? oneLine(text, 400) : '');
  const members = cards.filter(({ id }) => steps.some(({ by }) => by === id));
  const purposeOf = (id: string) => members.find((card) => card.id === id)?.description ?? id;
  const experts = [...new Set(steps.map(({ by }) => by))];

  const head = {
    name:
      kept(answer?.name)
        .toLowerCase()
        .match(/[a-z]+/g)
        ?.slice(0, 4)
        .join('-') || `${experts.join('-').slice(0, 55)}-team`,
    description: kept(answer?.description) || `A team: ${experts.join(', then ')}.`,
    version: '1.0.0',
    kind: 'swarm-skill',
    roles: experts.map((id) => ({ id, kind: 'ai_agent', expert: id, purpose: oneLine(purposeOf(id), 150) })),
  };
  const general = steps.map((step, at) => ({ ...step, goal: kept(answer?.goals[at]) || purposeOf(step.by) }));

  return {
    'SKILL.md': `---\n${stringify(head)}---\n\n# ${head.name}\n\n${head.description}\n\nIts steps are in [workflow.md](workflow.md).\n`,
    'workflow.md': writeWorkflow({ ...plan, steps: general, acceptance: [] }),
    'bind.md': `# Limits\n\n## Resource Constraints\n\n| Item | Limit |\n| --- | --- |\n| max_rounds | ${plan.bounds.rounds} |\n`,
  };
}

/** Its steps in order, named for their experts, and without their criteria. */
function anonymous(plan: Plan): PlanStep[] {
  const steps: PlanStep[] = [];
  const names = new Map<string | undefined, string>();
  const renamed = (id: string) => names.get(id) ?? id;

  for (const { id, by, goal, needs, each, when, outcomes, reviews, optional, shown } of inOrder(plan)) {
    names.set(id, freeId(by, steps));
    steps.push(
      planStep({
        ...{ id: renamed(id), by, goal, outcomes, optional, shown, needs: needs.map(renamed) },
        ...{
          each: names.get(each),
          reviews: names.get(reviews),
          when: when && { ...when, step: renamed(when.step) },
        },
      }),
    );
  }
  return steps;
}

function textsOf(answer: Answer | undefined): string[] {
  return answer ? [answer.name, answer.description, ...answer.goals] : [];
}
