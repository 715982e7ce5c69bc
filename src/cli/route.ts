// `skillmoe route`: where a request would go. Nothing is started.

import { createInterface } from 'node:readline';
import { z } from 'zod';
import { languageOf, tryJson } from '../contracts/text.ts';
import { readCards } from '../eval/lines.ts';
import { type Phrase, Refusal, WORDS } from '../outbox/wording.ts';
import { type Candidate, Router } from '../routing/router.ts';
import { EXIT, printJson, printTable } from './output.ts';
import { withCore } from './setting.ts';

interface Routing {
  /** The expert that it would go to or, where `confident` is false, the best guess. */
  expert: string | null;
  confident: boolean;
  reason: Phrase;
  candidates: Candidate[];
}

const request = z.object({ text: z.string() });

export async function route(
  words: string[],
  { json, model, cards }: { json?: boolean; model: boolean; cards?: string },
) {
  if (cards) {
    const router = new Router(readCards(cards));
    return answer(words, json, async (text) => {
      const { candidates, confident, reason } = router.route(text);
      return { expert: candidates[0]?.id ?? null, confident, reason, candidates };
    });
  }

  return withCore(({ assign }) =>
    answer(words, json, async (text) => {
      try {
        const { choice, candidates, reason } = await assign(text, model, new AbortController().signal);
        if (!choice) return { expert: candidates[0]?.id ?? null, confident: false, reason, candidates };
        return { expert: choice.expert.card.id, confident: true, reason: choice.reason, candidates };
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        return { expert: null, confident: false, reason: error.phrase, candidates: [] };
      }
    }),
  );
}

async function answer(
  words: string[],
  json: boolean | undefined,
  find: (text: string) => Promise<Routing>,
): Promise<void> {
  const inWords = async (text: string) => {
    const routing = await find(text);
    return { ...routing, reason: routing.reason(WORDS[languageOf(text) ?? 'en']) };
  };

  if (words.length > 0) {
    const routing = await inWords(words.join(' '));
    if (json) return printJson(routing);

    console.log(`${routing.confident ? routing.expert : 'not sure'}: ${routing.reason}`);
    return printTable(routing.candidates.slice(0, 5).map(({ id, score }) => [`  ${id}`, score.toFixed(2)]));
  }

  let number = 0;
  for await (const line of createInterface({ input: process.stdin })) {
    number++;
    if (!line.trim()) continue;

    // A bad line still gets its line, so that the output can be laid beside the input.
    const { text } = request.safeParse(tryJson(line.trim())).data ?? {};
    if (text !== undefined) {
      printJson(await inWords(text));
    } else {
      const error = `line ${number}: expected {"text": "…"}`;
      console.error(error);
      printJson({ expert: null, confident: false, reason: error, candidates: [] });
      process.exitCode = EXIT.failed;
    }
  }
}
