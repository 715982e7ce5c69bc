// A seeded synthetic roster. As in real ones, experts share their phrasing, those of one domain share words,
// and a few words are common while most are rare.

const EXAMPLES = 30;
const EXPERTS_A_DOMAIN = 25;
const VOCABULARY = 40_000;

const SYLLABLES = [...'bcdfghklmnprstvz'].flatMap((first) =>
  ['a', 'e', 'i', 'o', 'u', 'an', 'er', 'ol', 'ist'].map((rest) => first + rest),
);

const LANGUAGES = [
  {
    word: (random) => times(2 + below(random, 2), () => pick(random, SYLLABLES)).join(''),
    space: ' ',
    openings: ['', '', 'please', 'can you', 'I need to', 'help me', 'how do I', 'could someone', "let's"],
    verbs: 'check find update draft compare cancel review list explain fix export plan track set send'.split(
      ' ',
    ),
    links: [
      'the',
      'for our',
      'in the',
      'with a',
      'about my',
      'from this',
      'and the',
      'of each',
      'before the',
    ],
    endings: ['', '', '', 'today', 'by Friday', 'for the team', 'again', 'when you can', 'from last month'],
  },
  {
    word: (random) =>
      times(2 + below(random, 2), () => String.fromCodePoint(0x4e00 + skewed(random, 3500))).join(''),
    space: '',
    openings: ['', '', '请', '帮我', '我想', '麻烦', '能不能', '怎么', '给我'],
    verbs: '查一下 找找 更新 起草 对比 取消 审核 列出 解释 修复 导出 安排 跟踪 设置 发送'.split(' '),
    links: ['', '的', '这个', '里的', '和', '关于', '我们的', '每个', '之前的'],
    endings: ['', '', '', '吧', '，谢谢', '，周五前要', '，给团队用', '好吗', '，上个月的'],
  },
];

const times = (length, make) => Array.from({ length }, (_, at) => make(at));
const below = (random, limit) => Math.floor(random() * limit);
const skewed = (random, limit) => Math.floor(random() ** 2 * limit);
const pick = (random, items) => items[below(random, items.length)];

function seeded(seed) {
  let state = seed;

  return () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return state / 2 ** 32;
  };
}

function sentence(random, { space, openings, verbs, links, endings }, pools) {
  const nouns = [pools[0], ...times(1 + below(random, 3), () => pick(random, pools))];
  const middle = nouns.flatMap((pool) => [pick(random, links), pool[skewed(random, pool.length)]]);

  return [pick(random, openings), pick(random, verbs), ...middle, pick(random, endings)]
    .filter(Boolean)
    .join(space);
}

/** Cards, every other one in Chinese, and fresh messages for them. */
export function syntheticRoster(size, messages) {
  const random = seeded(1);
  const some = (words, length) => times(length, () => pick(random, words));

  const worlds = LANGUAGES.map((language) => {
    const words = times(VOCABULARY, () => language.word(random));
    return { language, words, domains: times(Math.ceil(size / 2 / EXPERTS_A_DOMAIN), () => some(words, 20)) };
  });

  const experts = times(size, (at) => {
    const { language, words, domains } = worlds[at % 2];
    const pools = [some(words, 10), pick(random, domains), words];
    return { id: `expert-${at}`, say: () => sentence(random, language, pools) };
  });

  return {
    cards: experts.map(({ id, say }) => ({ id, description: say(), examples: times(EXAMPLES, say) })),
    cases: some(experts, messages).map(({ id, say }) => ({ text: say(), expert: id })),
  };
}
