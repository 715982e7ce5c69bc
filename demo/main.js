// `npm run demo`: five scenes, played on the real gateway through the tests' loopback Feishu and Slack.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { Feishu } from '../test/support/feishu.js';
import { Slack } from '../test/support/slack.js';
import { Installation } from './installation.js';
import { Transcript } from './transcript.js';
import { w } from './wording.js';

const ANNOUNCEMENT = /^(Sending to|交给)/;
const RESULT = /^#\d+ .* · /m;

const file = { name: 'orders.csv', bytes: readFileSync(new URL('orders.csv', import.meta.url)) };
const feishu = await new Feishu().start();
const slack = await new Slack().start();
const chat = new Transcript([feishu, slack]);
const skillmoe = new Installation();

process.on('exit', () => skillmoe.remove());
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(1));
process.stdout.on('error', () => process.exit(1));

async function parallelThreads() {
  chat.scene(w.parallel);
  skillmoe.hold();

  const first = await chat.say(feishu, 'member', w.byRegion, { file });
  await chat.hear(feishu, first, ANNOUNCEMENT);
  const second = await chat.say(feishu, 'admin', w.byProduct, { file });
  await chat.hear(feishu, second, ANNOUNCEMENT);

  await skillmoe.untilHeld(2);
  chat.narrate(w.bothRun);
  await chat.say(feishu, 'member', '/tasks');
  await feishu.post(/#1.*#2|#2.*#1/s);

  chat.narrate(w.letGo);
  skillmoe.letGo();
  await Promise.all([first, second].map((request) => chat.hear(feishu, request, RESULT)));
  return first;
}

async function followUp(request) {
  chat.scene(w.followUp);

  const before = feishu.posts.at(-1);
  await chat.say(feishu, 'member', w.byMonth, { replyTo: request });
  await chat.hear(feishu, request, RESULT, before);
}

async function approval() {
  chat.scene(w.approval);

  const request = await chat.say(slack, 'admin', w.publish);
  const ask = await chat.hear(slack, request, /“approve|“同意/);
  chat.narrate(w.board(skillmoe.notice));

  await chat.click(slack, 'admin', ask, w.approve);
  await chat.hear(slack, request, RESULT, ask);
  chat.narrate(w.board(skillmoe.notice));
}

async function falseClaim() {
  chat.scene(w.falseClaim);
  chat.narrate(w.bug);

  const request = await chat.say(slack, 'member', w.exportOrders, { file });
  await chat.hear(slack, request, RESULT);
  await chat.hear(slack, request, /^\[file/);
}

async function crash() {
  chat.scene(w.crash);
  skillmoe.hold();

  const request = await chat.say(feishu, 'member', w.byRegion, { file });
  await chat.hear(feishu, request, ANNOUNCEMENT);
  await skillmoe.untilHeld(1);
  chat.narrate(w.killed(await skillmoe.stop('SIGKILL')));

  chat.narrate(w.restarted(await skillmoe.start()));
  await request.deliver();
  skillmoe.letGo();
  await chat.hear(feishu, request, RESULT);

  // An orderly stop finishes the work in hand, so a repeat would be counted.
  await skillmoe.stop('SIGTERM');
  const count = (pattern) => feishu.matching(pattern, { thread: request.id }).length;
  chat.narrate(w.tally(count(ANNOUNCEMENT), count(RESULT)));
}

try {
  chat.banner(w.banner);
  await skillmoe.setUp([feishu, slack]);
  await skillmoe.start();

  await followUp(await parallelThreads());
  await approval();
  await falseClaim();
  await crash();

  assert.deepEqual([...feishu.violations, ...slack.violations], []);
  console.log(`\n${w.end(Math.round(process.uptime()))}`);
  process.exit(0);
} catch (error) {
  console.error(skillmoe.log, error);
  process.exit(1);
}
