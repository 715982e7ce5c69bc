// Sends a message through a renderer and a platform's rules, with no server between them.

import * as feishu from '../../adapters/feishu/render.ts';
import { split } from '../../adapters/markdown/split.ts';
import * as slack from '../../adapters/slack/render.ts';
import { treeOf, wordsOf } from './commonmark.js';
import * as feishuRules from './feishu-rules.js';
import * as slackRules from './slack-rules.js';

export const ASKER = 'U0ASKER';
const TO = { platform: 'any', chat: `oc_${'0'.repeat(32)}`, direct: false, user: ASKER };

function onFeishu({ msg_type, content }) {
  const request = JSON.stringify({ msg_type, content, uuid: 'k'.repeat(50), receive_id: TO.chat });
  const { body, zh_cn } = JSON.parse(content);
  const markdown = body?.elements[0].content ?? zh_cn?.content.flat().find(({ tag }) => tag === 'md').text;

  const seen = feishuRules.read(msg_type, content, Buffer.byteLength(request));
  return shown(seen, markdown?.replace(`<at id=${ASKER}></at>\n\n`, ''));
}

function onSlack(rendering, read = slackRules.read) {
  const markdown = rendering.blocks?.find(({ type }) => type === 'markdown').text;
  return { ...shown(read(rendering), markdown), mrkdwn: rendering.mrkdwn };
}

function shown(seen, markdown) {
  const words = markdown === undefined ? seen.text.replaceAll('\u200b', '') : wordsOf(treeOf(markdown));
  return { ...seen, markdown, words };
}

function platform(name, { fits, renderings }, edit, read, editRules) {
  const parts = (message) => split(message, fits);
  const ladder = (part) => renderings(part, TO).map((each) => read(each));

  return {
    name,
    parts,
    ladder,
    edited: (part) => read(edit(part, TO), editRules),
    /** Each part in the first format that is tried. */
    sent: (text, more) => parts({ text, ...more }).map((part) => read(renderings(part, TO)[0])),
  };
}

export const FEISHU = platform('Feishu', feishu, feishu.card, onFeishu);
export const SLACK = platform('Slack', slack, slack.withBlocks, onSlack, slackRules.readEdit);
