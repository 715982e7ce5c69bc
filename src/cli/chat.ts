// `skillmoe chat`: the same bot, in a terminal.

import { randomUUID } from 'node:crypto';
import { resolve } from 'node:path';
import { clearLine, createInterface, cursorTo } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Words } from '../outbox/wording.ts';
import type { Feed, Said } from '../server/answers.ts';
import { type Client, withClient } from './client.ts';
import { EXIT, forTerminal, printJson, printMessage } from './output.ts';
import { loadSetting } from './setting.ts';

const POLL_MS = 100;

export function isTerminal(): boolean {
  return Boolean(process.stdin.isTTY && process.stdout.isTTY);
}

export async function chat(
  words: string[],
  { json, file = [] }: { json?: boolean; file?: string[] },
): Promise<void> {
  const once = words.length > 0 || file.length > 0;
  const interactive = !once && isTerminal();
  const setting = loadSetting({ logToFile: interactive });
  const { WORDS } = await import('../outbox/wording.ts');

  await withClient(setting, true, async (client) => {
    if (interactive) await converse(client, WORDS[setting.language]);
    else if (once) await askOnce(client, words.join(' '), file, json);
    else await answerLines(client, json);
  });
}

/** Each line of standard input is a request, followed through to its result. Returns how many there were. */
export async function answerLines(client: Client, json = false): Promise<number> {
  let lines = 0;

  for await (const line of createInterface({ input: process.stdin })) {
    if (!line.trim()) continue;
    lines++;
    await askOnce(client, line, [], json);
  }
  return lines;
}

async function askOnce(client: Client, text: string, files: string[], json = false): Promise<void> {
  let { last } = await client.request<Feed>('/chat');
  const request = await send(client, text, files);
  const messages: Said[] = [];

  for (;;) {
    const feed = await client.request<Feed>(`/chat?after=${last}&request=${request}`);
    const { working, task, state, rejected } = feed.request;
    last = feed.last;

    for (const said of feed.messages.filter((said) => said.request === request || said.task === task)) {
      messages.push(said);
      if (!json) await printMessage(said, said.files);
    }

    if (!working) {
      if (json) printJson({ task: task ?? null, messages });
      if (state === 'failed' || state === 'interrupted' || rejected) process.exitCode = EXIT.failed;
      return;
    }
    await sleep(POLL_MS);
  }
}

/** Messages appear above the prompt as they come, so the person can go on typing while experts work. */
export async function converse(client: Client, w: Words): Promise<void> {
  let { last } = await client.request<Feed>('/chat');
  const terminal = createInterface({ input: process.stdin, output: process.stdout, prompt: '> ' });
  const shown = new Map<number, string>();
  const typed: string[] = [];
  let open = true;

  function show(text: string): void {
    cursorTo(process.stdout, 0);
    clearLine(process.stdout, 0);
    console.log(`${text}\n`);
    if (open) terminal.prompt(true);
  }

  terminal.on('close', () => {
    open = false;
  });
  terminal.on('line', (line) => {
    if (/^\/?(exit|quit)$/.test(line.trim())) return terminal.close();
    if (line.trim()) typed.push(line);
    terminal.prompt();
  });
  show(w.terminal.welcome);

  try {
    for (; open; await sleep(POLL_MS)) {
      for (const line of typed.splice(0)) await send(client, line, []);

      const feed = await client.request<Feed>(`/chat?after=${last}`);
      last = feed.last;

      for (const said of feed.messages) show(await forTerminal(said, said.files));
      for (const { task, text } of feed.progress) {
        if (shown.get(task) !== text)
          show((await forTerminal({ text: '', footer: `#${task} ${text}` })).trim());
        shown.set(task, text);
      }
    }
  } finally {
    terminal.close();
  }
}

async function send(client: Client, text: string, files: string[]): Promise<number> {
  const message = { id: randomUUID(), text, files: files.map((file) => resolve(file)) };
  return (await client.request<{ request: number }>('/chat', message)).request;
}
