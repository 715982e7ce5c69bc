// Wires `skillmoe eval routing`.

import type { Core } from '../../app/core.ts';
import { withScratch } from '../../app/scratch.ts';
import type { Setting } from '../../config/setting.ts';
import { InputError } from '../../config/yaml.ts';
import { type RoutingCase, readRoutingCases } from '../../eval/cases.ts';
import { estimateTokens } from '../../eval/figures.ts';
import { readCards } from '../../eval/lines.ts';
import { byNaivePrompt, naivePrompt } from '../../eval/naive-routing.ts';
import type { Report } from '../../eval/report.ts';
import { byAssigning, byRouter, runRouting, type Way } from '../../eval/routing.ts';
import { naiveRoutingFigures, routingSummary } from '../../eval/routing-figures.ts';
import { packsOf, serveOnly } from '../../eval/seed.ts';
import { type Routable, Router } from '../../routing/router.ts';
import { progress } from '../output.ts';

interface Options {
  model: boolean;
  repeat: number;
  naive?: boolean;
  cards?: string;
}

export async function evaluateRouting(setting: Setting, file: string, options: Options): Promise<Report> {
  const { economy, strong } = setting.config.models;
  const model = options.model && economy.length + strong.length > 0;
  const casesFor = (cards: Routable[]) =>
    readRoutingCases(
      file,
      cards.map(({ id }) => id),
    );

  const given = options.cards ? readCards(options.cards) : undefined;
  if (given?.length === 0) throw new InputError(`${options.cards}: there are no cards in it`);
  if (given && !model) return measure(casesFor(given), given, byRouter(new Router(given)), options);

  return withScratch(setting, { model, roster: !given }, async (core) => {
    const cases = casesFor(given ?? core.roster.cards);
    if (given) await serveOnly(core.store, packsOf(given));
    await core.roster.refresh();

    // The first message waits for the index, which is no part of a decision's time.
    await byAssigning(core.assign, false)('hello');

    const cards = core.roster.active.map(({ card }) => card);
    return measure(cases, cards, byAssigning(core.assign, model), options, model ? core : undefined);
  });
}

/** `core` is there where a model is to be asked. */
async function measure(
  cases: RoutingCase[],
  cards: Routable[],
  ours: Way,
  { repeat, naive }: Options,
  core?: Core,
): Promise<Report> {
  const model = core !== undefined;
  const run = (name: string, way: Way) =>
    runRouting(cases, way, {
      repeat,
      db: core?.store.db,
      onProgress: progress((done, total) => `${name}: ${done} of ${total}`),
    });

  const summary = routingSummary(await run('routing', ours), model);
  const report: Report = { evaluation: 'routing', model, repeats: repeat, ...summary };
  if (!naive) return report;

  const figures = core && naiveRoutingFigures(await run('naive', byNaivePrompt(cards, core.models)));
  return { ...report, naive: { ...figures, promptTokens: estimateTokens(naivePrompt(cards)) } };
}
