// The descriptive half of a card, taken from what the pack says of itself.

import type { Card } from '../../contracts/expert.ts';
import { anyOf, oneLine } from '../../contracts/text.ts';
import type { Contents } from './contents.ts';
import { examplesOf, REFUSAL, triggersOf } from './cues.ts';
import type { Draft } from './draft.ts';
import { at, type Fields, inBoth, textOf, textsOf, translationsOf, unique, wordsOf } from './loose.ts';
import { bulletsUnder, sectionsOf, titleOf } from './prose.ts';

type Profile = Pick<
  Card,
  'version' | 'title' | 'domain' | 'can' | 'cannot' | 'inputs' | 'outputs' | 'examples' | 'triggers'
>;

const CAN = anyOf(
  /^((core|key|main) )?(capabilities|features|responsibilities|expertise|focus areas)/,
  /^what (it|this skill|you) (does|do|can do)/,
  /^(核心|主要)?(能力|功能|职责)/,
);
const CANNOT = anyOf(
  REFUSAL,
  /^(limitations|out of scope|non-goals|boundaries)/,
  /^(限制|局限|禁止|边界|不做)/,
);
const INPUTS = /^(required )?inputs?\b|^输入/i;
const OUTPUTS = /^(expected )?(outputs?|deliverables)\b|^(最终)?(输出|交付|产出)/i;

const TITLE_KEYS = ['title', 'displayName', 'display_name', 'displayNameEn', 'metadata.display_name'];
const DOMAIN_KEYS = ['domain', 'category', 'scene', 'metadata.category', 'metadata.hermes.category'];

export function profileOf(contents: Contents, draft: Draft, id: string, description: string): Profile {
  const sheets = draft.instructions.map((path) => contents.optionalSheet(path));
  const sections = sheets.flatMap(({ body }) => sectionsOf(body));
  const { fields } = draft.head;

  // The card's description has lost its sample dialogues, and a plugin's cues are in its main agent.
  const written = unique([draft.head, ...sheets].map((sheet) => textOf(sheet.fields.description)));
  const cues = written.join('\n').trim().slice(0, 10_000) || description;

  const listed = (key: string, heading: RegExp, more: string[] = []) =>
    unique([...textsOf(fields[key]), ...more, ...bulletsUnder(sections, heading)])
      .slice(0, 8)
      .map((item) => oneLine(item, 160));
  const refusals = description.split(/(?<=[。；]|\. )/).filter((sentence) => REFUSAL.test(sentence));

  return {
    version: oneLine(textOf(fields.version, at(fields, 'metadata.version'), '0.0.0'), 40),
    title: inBoth(titlesOf(fields, draft.head.body), id),
    domain: oneLine(textOf(...DOMAIN_KEYS.map((key) => at(fields, key)), 'general'), 40),
    can: listed('capabilities', CAN),
    cannot: listed('cannot', CANNOT, refusals),
    inputs: listed('inputs', INPUTS),
    outputs: listed('outputs', OUTPUTS),
    examples: examplesOf(fields, cues, sections),
    // An author's own triggers stand, however short. Admission flags one that would catch everything.
    triggers: unique([...wordsOf(fields.triggers), ...triggersOf(fields, cues, sections)]),
  };
}

function titlesOf(fields: Fields, body: string): string[] {
  const given = TITLE_KEYS.flatMap((key) => translationsOf(at(fields, key)));
  const others = [...textsOf(fields.aliases), ...titleOf(body).split(/ [/|–—-] /), ...textsOf(fields.name)];

  return [...given, ...others].filter((title) => title && title.length <= 60);
}
