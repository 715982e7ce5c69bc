// One story, told in each place where a person can talk to the bot, and in both languages.

import { WebConsole } from './console.js';
import { Feishu } from './feishu.js';
import { gatewayOn } from './gateway.js';
import { Slack } from './slack.js';

const PLATFORMS = { Feishu: () => [new Feishu()], Slack: () => [new Slack()], 'the console': () => [] };

export const SURFACES = Object.keys(PLATFORMS).flatMap((name) => [
  [name, 'zh'],
  [name, 'en'],
]);

/** `say` speaks as an admin, in a DM. */
export async function talkOn(surface, language, { config, ...options }) {
  const platforms = PLATFORMS[surface]();
  const gateway = await gatewayOn(platforms, { ...options, config: { ...config, language } });
  const chat = platforms[0] ?? new WebConsole(gateway, language);

  return { gateway, chat, say: (text, where) => chat.say('admin', text, where) };
}

/** Picks, of an English and a Chinese thing, the one in the story's language. */
export const wordsIn = (language) => (en, zh) => ({ en, zh })[language];
