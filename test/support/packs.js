// Experts for tests. They are ordinary packs, in the format that users write.

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { folder, write } from './gateway.js';
import { until } from './until.js';

/** The files of one pack, under its id. `script` is the body of a `command` expert, with `brief` and `fs` in scope. */
export function pack(
  id,
  { script, triggers = id === 'it' ? [] : [id], body = `You are ${id}.`, files = {}, ...manifest } = {},
) {
  const all = {
    'SKILL.md': `---\n${stringify({ name: id, description: `The ${id} expert.`, triggers })}---\n\n${body}\n`,
    'expert.yaml': stringify({
      version: '1.0.0',
      ...(script && { executor: { command: ['node', './main.mjs'] } }),
      ...manifest,
    }),
    ...(script && {
      'main.mjs': `import fs from 'node:fs';\nconst brief = JSON.parse(fs.readFileSync(0, 'utf8'));\n${script}`,
    }),
    ...files,
  };
  return Object.fromEntries(Object.entries(all).map(([path, content]) => [`${id}/${path}`, content]));
}

/**
 * `echo` answers at once. `diary` works until the test lets it go, and keeps each request in a file.
 * `hang` never ends, and starts two children, one of them outside its process group.
 */
export function workshop(more = {}) {
  const signals = folder();
  const at = (name) => JSON.stringify(join(signals, name));

  const packs = folder({
    ...pack('echo', { script: "console.log('Echo: ' + brief.request)" }),
    ...pack('diary', {
      script: `
        fs.appendFileSync(${at('starts')}, brief.request + '\\n');
        fs.writeFileSync('scratch.txt', 'begun');
        console.error('writing the diary');
        while (!fs.existsSync(${at('go')})) await new Promise((resolve) => setTimeout(resolve, 20));
        fs.appendFileSync('diary.txt', brief.request + '\\n');
        const entries = fs.readFileSync('diary.txt', 'utf8').trim().split('\\n');
        console.log(JSON.stringify({ text: 'Entries: ' + entries.join(' + '), files: ['diary.txt'] }));`,
      ...more.diary,
    }),
    ...pack('hang', {
      script: `
        const { spawn } = await import('node:child_process');
        const children = [false, process.platform === 'linux'].map((detached) => spawn('sleep', ['600'], { detached }));
        fs.writeFileSync(${at('pids')}, JSON.stringify([process.pid, ...children.map(({ pid }) => pid)]));`,
    }),
    ...more.files,
  });

  const read = (name) => (existsSync(join(signals, name)) ? readFileSync(join(signals, name), 'utf8') : '');
  return {
    packs,
    letGo: () => write(signals, { go: '' }),
    starts: () => read('starts').split('\n').filter(Boolean),
    hungProcesses: async () => JSON.parse(await until(() => read('pids'))),
  };
}

/** A process that has died but has not been collected still answers a signal, so Linux's own word is asked. */
export function isAlive(pid) {
  try {
    process.kill(pid, 0);
    return process.platform !== 'linux' || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}
