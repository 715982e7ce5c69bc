import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../src/config/yaml.ts';
import { readFrontMatter } from '../../src/roster/formats/front-matter.ts';
import { expertId, readPack } from '../../src/roster/pack.ts';

const packOf = (text) => readPack([{ path: 'SKILL.md', bytes: Buffer.from(text), executable: false }], '/it');

test.each([
  ['\uFEFF---\r\nname: a\r\ndescription: Use when: b\r\n---\r\nBody', 'loose-yaml', 3],
  ['<!-- MIT -->\n---\nname: a\ndescription: "Use when: b"\n---\nBody', 'late-header', 2],
  ['---\nname: a\ndescription: "Use when: b"\n\nBody', 'unfenced-header', 1],
  ['---\nname: a\n---\n\n---\nname: z\ndescription: "Use when: b"\n---\nBody', 'doubled-header', 5],
  ['---\nName：a\nDescription：Use when: b\n---\nBody', 'loose-yaml', 3],
])('a flawed header is read, and the guess is placed: %j', (text, rule, line) => {
  expect(readFrontMatter(text)).toMatchObject({
    fields: { name: 'a', description: 'Use when: b' },
    body: 'Body',
    guesses: [{ rule, line }],
  });
});

test('rules in the prose and a header in a code block are not front matter', () => {
  for (const text of ['# A\n\n---\nSome words\n---\nMore', '# A\n```\n---\nname: b\n---\n```']) {
    expect(readFrontMatter(text)).toMatchObject({ fields: {}, body: text });
  }
});

test('any text gives a usable card or a refusal that names the line', () => {
  const scrap = fc.oneof(
    fc.constantFrom('---\n', '\n', '\r\n', 'name: ', 'description: ', 'tools: ', 'metadata: ', 'triggers: '),
    fc.constantFrom(
      '&a ',
      '*a',
      '[',
      ']',
      '{',
      '}',
      '"',
      ': ',
      '- ',
      '\t',
      '|',
      '# ',
      '__proto__: ',
      '周报',
      'İ',
    ),
    fc.string({ unit: 'grapheme', maxLength: 6 }),
  );

  const holds = (scraps) => {
    try {
      const { card } = packOf(`---\n${scraps.join('')}\n---\n${scraps.at(-1) ?? ''}`);
      expect(expertId.parse(card.id)).toBe(card.id);
      expect(card.description).not.toBe('');
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      expect(error.message).toMatch(/SKILL\.md:\d+: .*Add/);
    }
  };
  fc.assert(fc.property(fc.array(scrap, { maxLength: 30, size: 'max' }), holds), { seed: 5, numRuns: 200 });
});

test.each(['[', ' ', '"', '(', 'a: ', '\n', "user: '"])('a long run of %j does not hang', (run) => {
  const long = run.repeat(100_000);
  expect(packOf(`---\nname: a\ndescription: b ${long}\ntools: ${long}\n---\n${long}x`).card.id).toBe('a');
});
