// An agent's home: its login, its settings, and the conversations that it keeps there itself.

import { mkdir, readFile, realpath, rm, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { expandPath } from '../../config/home.ts';
import { confine, filesUnder } from '../../tools/confine.ts';
import type { Agent } from './agent.ts';
import type { Setup } from './presets.ts';

/** Returns its real place. */
export async function furnishHome(home: string, agent: Agent, files: Setup['files'] = {}): Promise<string> {
  await mkdir(home, { recursive: true, mode: 0o700 });

  for (const { from, to } of await loginFiles(agent)) {
    // An agent renews its own copy, which is then the better one.
    const copied = await stat(join(home, to)).catch(() => undefined);
    if (!copied || copied.mtimeMs < (await stat(from)).mtimeMs) await put(home, to, await readFile(from));
  }

  for (const [path, content] of Object.entries(files)) {
    await put(home, path, typeof content === 'string' ? content : JSON.stringify(content));
  }
  return realpath(home);
}

async function loginFiles({ login, loginFolder }: Agent): Promise<{ from: string; to: string }[]> {
  if (!login) return [];

  const source = expandPath(login);
  if ((await stat(source)).isFile()) return [{ from: source, to: join(loginFolder ?? '', basename(source)) }];

  return (await filesUnder(source)).map((path) => ({
    from: join(source, path),
    to: join(loginFolder ?? basename(source), path),
  }));
}

/** The agent has had the run of this folder, so a link in it must not lead the host's write anywhere else. */
async function put(home: string, path: string, content: string | Buffer): Promise<void> {
  const file = join(await confine(home, dirname(path)), basename(path));

  await mkdir(dirname(file), { recursive: true });
  await rm(file, { recursive: true, force: true });
  await writeFile(file, content, { flag: 'wx', mode: 0o600 });
}
