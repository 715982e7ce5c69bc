import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folder, gatewayOn } from '../support/gateway.js';
import { calls } from '../support/model.js';
import { withOps, working } from '../support/ops.js';
import { pack } from '../support/packs.js';
import { Slack } from '../support/slack.js';

test('a denial offers an admin Grant and continue, and the grant holds until it is revoked', async () => {
  const chat = new Slack();
  const docs = folder({ 'plan.txt': 'THE PLAN' });
  const { heard } = await withOps(chat, () => working(calls('read_file', { path: join(docs, 'plan.txt') })));

  await chat.say('ann', '/ask ops read the plan');
  await chat.click(
    'ann',
    await chat.post(/has not been granted reading/, { chat: chat.dm('ann') }),
    'Grant and continue',
  );
  await chat.post(/Only an admin can decide/);

  await chat.click(
    'admin',
    await chat.post(/has not been granted/, { chat: chat.dm('admin') }),
    'Grant and continue',
  );
  await chat.post(/Finished/, { chat: chat.dm('ann') });
  expect(heard()).toContain('THE PLAN');

  await chat.say('bob', '/ask ops read the plan');
  await chat.post(/Finished/, { chat: chat.dm('bob') });

  await chat.say('admin', '/experts revoke ops');
  const after = await chat.post(/lost its permissions/);
  await chat.say('admin', '/ask ops read the plan');
  await chat.click('admin', await chat.post(/has not been granted/, { after }), 'Continue without');
  await chat.post(/Finished/, { chat: chat.dm('admin') });
  expect(heard()).not.toContain('THE PLAN');
});

test('a write to a granted folder shows its exact text, waits, and is read back', async () => {
  const chat = new Slack();
  const site = folder();
  const path = join(site, 'index.md');
  const content = `<!channel> \u202e\`\`\`\n${'A long line.\n'.repeat(200)}THE END`;
  const expert = () =>
    working(calls('write_file', { path: 'draft.md', content: 'x' }), calls('write_file', { path, content }));
  const { heard } = await withOps(chat, expert, { permissions: { write: [site] } });

  await chat.say('admin', '/ask ops publish it');
  const ask = await chat.post(/needs approval[\s\S]*index\.md[\s\S]*\\u\{202e\}[\s\S]*action\.txt/);
  expect(String((await chat.post(/\[file action\.txt/)).file.bytes)).toContain('THE END');
  expect(existsSync(path)).toBe(false);

  await chat.click('admin', ask, 'Approve');
  await chat.post(/Finished/);
  expect(readFileSync(path, 'utf8')).toBe(content);
  expect(heard()).toContain('Read back');
  await expect.poll(() => ask.footer).toContain('Approved by');
});

test('a secret reaches only an approved command of an expert that was granted it, and is never shown', async () => {
  const chat = new Slack();
  const command = 'echo "mine=$DEPLOY_KEY other=$OTHER_KEY."';
  const expert = () => working(calls('shell', { command }), calls('shell_outside', { command }));
  const { heard } = await withOps(chat, expert, {
    permissions: { shell: true, secrets: ['DEPLOY_KEY'] },
    config: { secrets: { DEPLOY_KEY: 'dummy-deploy-1', OTHER_KEY: 'dummy-other-2' } },
  });

  await chat.say('admin', '/ask ops go');
  await chat.click('admin', await chat.post(/needs approval/), 'Approve');
  await chat.post(/Finished/);
  expect(heard()).toMatch(/mine= other=\..*mine=\[secret\] other=\./);
});

test('a high-risk program that can reach outside waits for approval of its run', async () => {
  const chat = new Slack();
  const site = folder();
  const script = `fs.writeFileSync('${site}/live', 'yes'); console.log('Finished.')`;
  await gatewayOn(chat, {
    packs: folder(pack('ship', { script, risk: 'high', permissions: { write: [site] } })),
  });

  await chat.say('ann', '/ask ship version 88');
  await chat.post(/needs approval[\s\S]*run ship\nversion 88/);
  await chat.say('ann', '/continue 1 to the EU only');
  const ask = await chat.post(/needs approval[\s\S]*version 88\nto the EU only/);

  // Her words are from a DM, and leave it only when she says so.
  expect(chat.matching(/./, { chat: chat.dm('admin') })).toEqual([]);
  await chat.click('ann', ask, 'Send to approvers');
  await chat.post(/to the EU only/, { chat: chat.dm('admin') });
  expect(existsSync(join(site, 'live'))).toBe(false);

  await chat.say('admin', 'Approve');
  await chat.post(/Finished/);
  expect(existsSync(join(site, 'live'))).toBe(true);
});

test("an expert uses the MCP makers' own server, and only the tool that writes waits for approval", async () => {
  const chat = new Slack();
  const server = realpathSync('node_modules/@modelcontextprotocol/server-everything/dist/index.js');
  const expert = () =>
    working(calls('mcp_demo_get-sum', { a: 19, b: 23 }), calls('mcp_demo_toggle-simulated-logging'));
  const { heard } = await withOps(chat, expert, {
    permissions: { mcp: ['demo', 'absent'] },
    config: { mcp: { demo: { command: ['node', server, 'stdio'] } } },
  });

  await chat.say('admin', '/ask ops add them');
  const ask = await chat.post(/needs approval[\s\S]*demo\/toggle-simulated-logging/);
  expect(heard()).toContain('is 42');

  await chat.click('admin', ask, 'Approve');
  await chat.post(/Finished[\s\S]*The MCP server absent is not available/);
  expect(heard()).toContain('Started simulated');
});
