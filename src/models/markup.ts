// Parts a reply's text into what a person may see, and the reasoning and tool calls that were written into it.

/** As in `<minimax:tool_call>` and DeepSeek's `<｜DSML｜invoke>`. */
export const PREFIX = '(?:\\w+:|[|｜]+DSML[|｜]+)?';

const CODE = '```[\\s\\S]*?```|`[^`\\n]+`';
const THINK = '(?:\\w+:)?think(?:ing)?';
const CALL_TAG = `${PREFIX}(?:tool_calls?|function_calls?|invoke(?= name)|function(?==))`;

/** Whichever begins first wins, so a tag that is quoted in code or in a call's arguments is left alone. */
const PIECES = new RegExp(
  [
    CODE,
    `(?<thought><${THINK}>[\\s\\S]*?(?:</${THINK}>|$))`,
    `(?<close></${THINK}>)`,
    `(?<call><(?<tag>${CALL_TAG})(?:[ =][^>]*)?>(?:[\\s\\S]*?</\\k<tag>>|(?![\\s\\S]*</${THINK}>)[\\s\\S]*)`,
    '<[|｜]tool▁calls?▁begin[|｜]>(?:[\\s\\S]*<[|｜]tool▁calls?▁end[|｜]>|[\\s\\S]*))',
  ].join('|'),
  'gi',
);

/** Where a call with no tags may begin, and a tag that is still arriving. */
const UNSETTLED =
  /^(?:```\w*\s*(?:[<[{]|$(?![\s\S]))|`{1,2}$(?![\s\S])|\{|\[\s*(?:\{|TOOL_|[A-Z]*$(?![\s\S])))|<(?:[^\s>]*|\S*invoke [^>]*)$(?![\s\S])/m;

export interface Parted {
  visible: string;
  /** The markup of each call. */
  calls: string[];
  /** How reasoning was marked. Some chat templates open the tag themselves, and only its end is in the reply. */
  thought?: 'tagged' | 'unopened';
}

export function part(text: string, withCalls: boolean): Parted {
  let parted: Parted = { visible: '', calls: [] };
  let position = 0;

  for (const { 0: piece, index, groups } of text.matchAll(PIECES)) {
    parted.visible += text.slice(position, index);
    position = index + piece.length;

    if (groups?.close) parted = { visible: '', calls: [], thought: 'unopened' };
    else if (groups?.thought) parted.thought ??= 'tagged';
    else if (groups?.call && withCalls) parted.calls.push(piece);
    else parted.visible += piece;
  }
  return { ...parted, visible: (parted.visible + text.slice(position)).trim() };
}

/** What can be shown of an unfinished reply. `plain` says that it is known not to begin with untagged reasoning. */
export function preview(text: string, plain: boolean): string {
  const { visible, thought } = part(text, true);
  if (!plain && !thought) return '';
  return visible.slice(0, UNSETTLED.exec(visible)?.index).trimEnd();
}
