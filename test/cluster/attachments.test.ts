import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folder, Installation } from '../support/gateway.js';
import { pack } from '../support/packs.js';
import { until } from '../support/until.js';

test("a file given to one gateway's chat reaches a task that another begins", async () => {
  const first = new Installation({ limits: { fileMegabytes: 1 } });
  const second = new Installation({ database: first.database });
  const script = "console.log('Read: ' + fs.readFileSync(brief.inputs[0], 'utf8'))";
  await first.install(folder(pack('reader', { script })));

  const files = folder({ 'note.txt': 'otters', 'large.bin': Buffer.alloc(2 ** 20 + 1) });
  const say = async (gateway, text, ...names) => {
    const { last } = await gateway.api('/chat');
    const message = { id: String(Math.random()), text, files: names.map((name) => join(files, name)) };
    const { request } = await gateway.api('/chat', message);

    const read = () => gateway.api(`/chat?after=${last}&request=${request}`);
    await until(async () => !(await read()).request.working);
    return (await read()).messages.map((said) => said.text).join('\n');
  };

  first.killable = second.killable = false;
  await first.start();
  expect(await say(first, '/ask reader this', 'absent.txt')).toMatch(/absent\.txt.*no such file/);
  expect(await say(first, '/ask reader this', 'large.bin')).toMatch(/large\.bin.*1 MB/);
  await say(first, '/new');
  await say(first, 'keep this for later', 'note.txt');
  await first.stop();

  rmSync(files, { recursive: true });
  await second.start();
  expect(await say(second, '/ask reader now')).toMatch(/Read: otters/);
});
