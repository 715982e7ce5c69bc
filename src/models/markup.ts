// Parts a reply's text into what a person may see, and the reasoning and tool calls that were written into it.

/** As in `<minimax:tool_call>` and DeepSeek's `<｜DSML｜invoke>`. */
export const PREFIX = '(?:\\w+:|[|｜]+DSML[|｜]+)?';

/** A stray backtick in reasoning must not pair with one in the answer, across the tag between them. */
const CODE = '```[\\s\\S]*?```|`(?![^`<]*\\s[^`<]*</think>)[^`\\n]+`';
const THINK = '(?:\\w+:)?think(?:ing)?';
const CALL_TAG = `${PREFIX}(?:tool_calls?|function_calls?|invoke(?= name)|function(?==))`;

/** Whichever begins first wins, so a tag that is quoted in code or in a call's arguments is left alone. */
const PIECES = new RegExp(
  [
    CODE,
    // A tag with a space on each side is a word in a sentence about tags.
    `(?<= )</?${THINK}>(?= )`,
    `(?<thought><${THINK}>[\\s\\S]*?(?:</${THINK}>|$))`,
    `(?<close></${THINK}>)`,
    `(?<stray></${PREFIX}(?:tool|function)_calls?>)`,
    '(?<invented><tool_response)',
    `(?<call><(?<tag>${CALL_TAG})(?:[ =][^>]*)?>(?:[\\s\\S]*?</\\k<tag>>|(?![\\s\\S]*</${THINK}>)[\\s\\S]*)`,
    '<\\|tool_calls_section_begin\\|>[\\s\\S]*',
    '<[|｜]tool▁calls?▁begin[|｜]>(?:[\\s\\S]*<[|｜]tool▁calls?▁end[|｜]>|[\\s\\S]*))',
  ].join('|'),
  'gi',
);

/** Where a call with no tags may begin, and a tag that is still arriving. */
const UNSETTLED =
  /^(?:```\w*\s*(?:[<[{]|$(?![\s\S]))|`{1,2}$(?![\s\S])|\{|\[\s*(?:\{|TOOL_|[A-Z]*$(?![\s\S])))|<(?:[^\s>]*|\S*invoke [^>]*)$(?![\s\S])/m;

interface Parted {
  visible: string;
  /** The markup of each call. */
  calls: string[];
  /** How reasoning was marked. Some chat templates open the tag themselves, and only its end is in the reply. */
  thought?: 'tagged' | 'unopened';
}

/** Other families' marks for reasoning. They count only at the start, since an answer may be about XML. */
const OTHER_MARKS: [open: RegExp, close: RegExp][] = [
  [/^\s*<(?:thought|reasoning)>/i, /<\/(?:thought|reasoning)>/i],
  [/^\s*\[THINK\]/, /\[\/THINK\]/],
  [/^\s*◁think▷/, /◁\/think▷/],
  [/^\s*<\|channel\|>analysis/, /<\|channel\|>final<\|message\|>/],
];

export function part(raw: string, withCalls: boolean): Parted {
  const [open, close] = OTHER_MARKS.find(([mark]) => mark.test(raw)) ?? [];
  const reply = open && close ? raw.replace(open, '<think>').replace(close, '</think>') : raw;

  // Reasoning may leave a code fence open, which would hide the tag that ends it.
  const end = /^<\/think>$/m.exec(reply);
  const unopened = end && !reply.slice(0, end.index).includes('<think>');
  const text = unopened ? reply.slice(end.index) : reply;

  let parted: Parted = { visible: '', calls: [] };
  let position = 0;

  for (const { 0: piece, index, groups } of text.matchAll(PIECES)) {
    parted.visible += text.slice(position, index);
    position = index + piece.length;

    // A model that goes on to write its call's result has made up all the rest.
    if (groups?.invented && parted.calls.length > 0) return { ...parted, visible: parted.visible.trim() };

    if (groups?.close) parted = { visible: '', calls: [], thought: 'unopened' };
    else if (groups?.thought) parted.thought ??= 'tagged';
    else if (groups?.call && withCalls) parted.calls.push(piece);
    else if (!groups?.stray || !withCalls) parted.visible += piece;
  }
  return { ...parted, visible: (parted.visible + text.slice(position)).trim() };
}

/** What can be shown of an unfinished reply. `plain` says that it is known not to begin with untagged reasoning. */
export function preview(text: string, plain: boolean): string {
  const { visible, thought } = part(text, true);
  if (!plain && !thought) return '';
  return visible.slice(0, UNSETTLED.exec(visible)?.index).trimEnd();
}
