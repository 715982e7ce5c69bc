// NLP.js on the same cards: its own tokenizer and stemmer for the language, and its default training.

import { containerBootstrap } from '@nlpjs/core';
import { LangEn } from '@nlpjs/lang-en';
import { LangZh } from '@nlpjs/lang-zh';
import { NluNeural } from '@nlpjs/nlu';

/** Loads the language first, so that its dictionary is no part of the build time. Returns the way to train. */
export async function nlpjs(locale) {
  const container = await containerBootstrap();
  container.use(locale === 'zh' ? LangZh : LangEn);

  const nlu = new NluNeural({ container, locale, log: false, useNoneFeature: false });
  await nlu.prepare('hello 你好');

  // Its rescaling saturates, and ties the best scores. The raw ones keep their order.
  nlu.normalizeClassifications = (output) => output;

  return async (cards) => {
    await nlu.train(
      cards.flatMap(({ id, description, examples }) =>
        [description, ...examples].map((utterance) => ({ utterance, intent: id })),
      ),
    );

    return async (text) => {
      const { classifications } = await nlu.process(text);
      const best = classifications.reduce((a, b) => (b.score > a.score ? b : a));
      return { candidates: [best.intent], local: false, expert: null };
    };
  };
}
