// What holds for any Markdown, on both platforms and in every format. The rules throw on a payload over a limit.

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { render } from '../../adapters/local/render.ts';
import { flatten } from '../../adapters/markdown/flatten.ts';
import { parse } from '../../adapters/markdown/parse.ts';
import { toPlatformMarkdown, toSource } from '../../adapters/markdown/write.ts';
import { nodesOf, wordsOf } from '../support/commonmark.js';
import { ASKER, FEISHU, SLACK } from '../support/formats.js';
import { documents, junk, MARKER, trailers } from '../support/markdown.js';

// For a deeper search: SEED=7 RUNS=10, which is ten times the usual number of cases.
const seed = Number(process.env.SEED ?? 1);
const times = Number(process.env.RUNS ?? 1);

/** A link may show its address beside its words, and a cut table repeats its heading. */
const firstOfEach = (list) => [...new Set(list)];

describe.each([FEISHU, SLACK])('$name', ({ parts, ladder, edited }) => {
  test.each([
    ['a document', documents, 12],
    ['junk', junk, 100],
  ])('%s arrives whole, within the limits and harmless', (_, texts, runs) => {
    const property = fc.property(texts, trailers, (text, trailer) => {
      // The first word after a fence names a language, and is not text.
      const languages = (text.match(/(?:`{3}|~{3})[ \t]*[\w+#.-]+/g) ?? []).join();
      const markers = (shown) => (shown.match(MARKER) ?? []).filter((marker) => !languages.includes(marker));

      const message = { text, ...trailer };
      const all = parts(message);
      const arrived = [];

      for (const [at, part] of all.entries()) {
        const expected = firstOfEach(markers(flatten(part)));
        arrived.push(...expected);

        for (const { markdown, words, mentions } of [edited(part), ...ladder(part)]) {
          expect(mentions).toEqual(trailer.mention && at === 0 ? [ASKER] : []);
          if (markdown === undefined) {
            expect(firstOfEach(markers(words))).toEqual(expected);
            continue;
          }

          const addresses = nodesOf(markdown, 'link').map(({ url }) => url);
          expect(firstOfEach(markers(markdown))).toEqual(expected);
          expect(new Set(markers(`${words} ${addresses}`))).toEqual(new Set(expected));
          expect(nodesOf(markdown, 'html', 'image', 'definition')).toEqual([]);

          for (const { position } of nodesOf(markdown, 'code'))
            expect(markdown.slice(position.start.offset, position.end.offset)).toMatch(
              /^(`{3,})[\s\S]*\n[ >]*\1$/,
            );
        }
      }

      expect(firstOfEach(arrived)).toEqual(markers(text));
      expect(parts(message)).toEqual(all);
      expect(parts({ text }).map((part) => part.text)).toEqual(all.map((part) => part.text));
    });

    fc.assert(property, { seed, numRuns: runs * times, endOnFailure: texts === documents });
  });
});

test.each([toSource, toPlatformMarkdown].map((write) => [write.name, write]))(
  '%s neither adds nor drops a visible character',
  (_, write) => {
    const ink = (tree) => wordsOf(tree).replace(/[\s\u200b]/g, '');
    const property = fc.property(junk, (text) => {
      const tree = parse(text);
      expect(ink(parse(write(tree)))).toBe(ink(tree));
    });

    fc.assert(property, { seed, numRuns: 150 * times, examples: [['*=*'], ['***──**──*'], ['\0```']] });
  },
);

test("the rule and the bar are the gateway's alone", () => {
  const property = fc.property(junk, (text) => {
    const message = { text, footer: 'verified' };

    for (const shown of [flatten(message), FEISHU.ladder(FEISHU.parts(message).at(-1)).at(-1).words])
      expect(shown.match(/^\s*───.*/gm).map((line) => line.trim())).toEqual(['──────']);
    expect(render(message, [], false).match(/^ *│.*/gm)).toEqual(['│ verified']);
  });

  fc.assert(property, { seed, numRuns: 200 * times });
});
