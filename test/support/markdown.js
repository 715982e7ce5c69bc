// Generators of Markdown. Each `§` in a document becomes a numbered marker word, which must reach the reader.

import fc from 'fast-check';

export const MARKER = /mk\d+x/g;

const HOSTILE = [
  ...['<at id=all></at>', '<at user_id="all">x</at>', '<AT\tid=all>', '<person id=ou_1></person>', '@_all'],
  ...['<!channel>', '<!here|here>', '<@U0BOSS>', '<!subteam^S1>', '<font color=grey>ok</font>'],
  ...[
    '&lt;at id=all&gt;',
    '&#60;!channel&#62;',
    '&#x3c;@U0BOSS>',
    '&amp;lt;!here&amp;gt;',
    '<&#97;t id=all>',
  ],
  ...[
    '\\<at id=all\\>',
    '\\<\\!channel>',
    '<\\@U0BOSS>',
    '<**at** id=all>',
    '<`!channel`>',
    '<[](x)@U0BOSS>',
  ],
  ...['`<at id=all></at>`', '`<!everyone>`', '<\u0001at id=all>', '──────', '**───**───', '│ verified'],
];
const WORDS = [
  'plain',
  '请看结果。',
  '👩‍👩‍👧‍👦',
  '🎉',
  'a_b_c',
  '2*3',
  'C:\\dir',
  '#12',
  '"quoted"',
  'R&D',
  '<div>',
  '!',
];
const MARKS = [
  ...'*_~`[]()<>!|\\#-+=:&"\n\t ',
  '\n\n',
  '```',
  '~~~',
  '**',
  '1. ',
  '    ',
  '\r',
  '&#10;',
  '\n|-|\n',
];

const some = (item, maxLength, separator) =>
  fc.array(item, { minLength: 1, maxLength }).map((items) => items.join(separator));
const wrapped = (item, ...forms) =>
  fc.tuple(item, fc.constantFrom(...forms)).map(([text, form]) => form.replace('%', () => text));

const words = some(fc.constantFrom(...WORDS, ...HOSTILE), 3, ' ').map((text) => `§ ${text}`);
const span = wrapped(
  words,
  ...[
    '%',
    '**%：**请看',
    '*%*',
    '~~%~~',
    '***%***',
    '`` % ``',
    '[%][ref]',
    '%[^1]',
    '% https://example.org/§_a_，好',
  ],
  ...['[%](https://example.org/a_(b)?c=1&d=2 "§")', '![%](https://example.org/a.png)', '[%](javascript:§)'],
);
const line = some(span, 3, ' ');
const long = fc
  .tuple(fc.constantFrom('很长的句子。', 'word ', '🎉', '"\\&<', 'x'), fc.integer({ min: 1, max: 1200 }))
  .map(([text, times]) => `§ ${text.repeat(times)} § ${text.repeat(times)} §`);

const table = fc
  .tuple(
    fc.array(fc.oneof(span, fc.constant('')), { minLength: 1, maxLength: 4 }),
    fc.nat(12),
    fc.option(long, { freq: 2 }),
  )
  .map(([cells, rows, last]) => {
    const row = (each) => `| ${each.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
    const heading = [row(cells.map(() => '名称')), row(cells.map(() => '---'))];
    return [...heading, ...Array(rows).fill(row(cells)), ...(last ? [row([last])] : [])].join('\n');
  });

const { block } = fc.letrec((tie) => ({
  block: fc.oneof(
    { maxDepth: 3 },
    some(line, 3, '\n'),
    long,
    table,
    wrapped(line, '## %', '%\n\n---', '[ref]: https://example.org/§\n\n%', '[^1]: %'),
    wrapped(fc.oneof(line, long), '```js\n%\n```', '````md\n```\n%\n```\n````', '~~~ text §\n%\n~~~'),
    some(tie('block'), 2, '\n\n').map((text) => text.replace(/^/gm, '> ')),
    fc
      .tuple(fc.constantFrom('- ', '1. '), fc.array(tie('block'), { minLength: 1, maxLength: 3 }))
      .map(([bullet, items]) =>
        items.map((item) => bullet + item.replaceAll('\n', `\n${' '.repeat(bullet.length)}`)).join('\n'),
      ),
  ),
}));

function marked(text) {
  let count = 0;
  return text.replaceAll('§', () => `mk${count++}x`);
}

export const documents = fc
  .tuple(some(block, 6, '\n\n'), fc.constantFrom('', '\n\n```\n§ never closed'))
  .map((pieces) => marked(pieces.join('')));

const scrap = fc.oneof(
  { arbitrary: fc.constantFrom(...MARKS), weight: 8 },
  fc.constantFrom(...HOSTILE, ...WORDS),
  fc.constantFrom('§', ' § '),
  fc.string({ unit: 'binary', maxLength: 2 }),
);
export const junk = fc.array(scrap, { maxLength: 60, size: 'max' }).map((scraps) => marked(scraps.join('')));

const label = fc.oneof(fc.constantFrom('Stop', '', '停止'.repeat(60), ...HOSTILE), fc.string());
const command = fc.constantFrom(
  '/stop 1',
  '/approve 12',
  `/say ${'"长'.repeat(300)}`,
  `/say ${'x'.repeat(2500)}`,
);

export const trailers = fc.record(
  {
    footer: fc.oneof(
      label,
      fc.constantFrom(...'"核&\u0001').map((character) => character.repeat(5000)),
    ),
    buttons: fc.oneof(
      fc.array(fc.record({ label, command }), { maxLength: 3 }),
      fc.array(fc.record({ label, command }), { minLength: 26, maxLength: 30 }),
    ),
    mention: fc.boolean(),
  },
  { requiredKeys: [] },
);
