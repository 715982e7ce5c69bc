// Runs a command in a real terminal, and answers its questions.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { onTestFinished } from 'vitest';
import { ROOT } from './gateway.js';
import { until } from './until.js';

export const ENTER = '\r';
export const down = (times) => `${'\x1b[B'.repeat(times)}${ENTER}`;

const quoted = (word) => `'${word.replaceAll("'", "'\\''")}'`;

export function inTerminal(args, env) {
  const words = [process.execPath, join(ROOT, 'bin/skillmoe.js'), ...args];
  const command = `stty cols 200 rows 60; exec ${words.map(quoted).join(' ')}`;

  const child = spawn('script', ['-qefc', command, '/dev/null'], { env: { ...env, TERM: 'xterm-256color' } });
  onTestFinished(() => void child.kill('SIGKILL'));

  let printed = '';
  let read = 0;
  child.stdout.setEncoding('utf8').on('data', (text) => {
    printed += text;
  });
  const screen = () => stripVTControlCharacters(printed);

  /** Waits for something that was printed after what was last seen. */
  async function see(pattern) {
    const match = await until(
      () => pattern.exec(screen().slice(read)),
      () => `${pattern} is not in:\n${screen().slice(read)}`,
    );
    read += match.index + match[0].length;
    return match;
  }

  async function answer(question, keys) {
    await see(new RegExp(`◆ +${question.source}`));
    child.stdin.write(keys);
  }

  return {
    see,
    answer,
    screen,
    type: (keys) => child.stdin.write(keys),
    status: once(child, 'close').then(([status]) => status),
  };
}
