// An echo on Vercel's Chat SDK. Its state is in memory, so unlike the floor it commits nothing.

import { createSlackAdapter } from '@chat-adapter/slack';
import { createMemoryState } from '@chat-adapter/state-memory';
import { Chat } from 'chat';

const { botToken, appToken, apiUrl } = JSON.parse(process.argv[2]).slack;

const bot = new Chat({
  userName: 'bot',
  adapters: { slack: createSlackAdapter({ mode: 'socket', botToken, appToken, apiUrl }) },
  state: createMemoryState(),
  logger: 'error',
});

bot.onDirectMessage((thread, message) => thread.post(message.text));
await bot.initialize();
console.log('ready');
