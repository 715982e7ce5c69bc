import { expect, test } from 'vitest';
import { folder, gatewayOn } from '../support/gateway.js';
import { inTurn, judges, says, startModel } from '../support/model.js';
import { pack } from '../support/packs.js';
import { Slack } from '../support/slack.js';

const COUNT = "fs.appendFileSync('tries', 'x'); const tries = fs.readFileSync('tries').length;";
const CLAIM = "console.log(JSON.stringify({ text: 'Try ' + tries + '.', files: ['tries', 'out.txt'] }));";

test('a failed report goes back with its findings, twice at most, and the person gets one honest result', async () => {
  const chat = new Slack();
  const packs = folder({
    ...pack('learner', {
      script: `${COUNT} if (/out.txt is claimed/.test(brief.background)) fs.writeFileSync('out.txt', 'x'); ${CLAIM}`,
    }),
    ...pack('liar', { script: COUNT + CLAIM }),
    ...pack('quitter', { script: `${COUNT} if (tries > 1) throw new Error('no more'); ${CLAIM}` }),
    ...pack('deployer', { script: COUNT + CLAIM, permissions: { network: ['example.org'] } }),
  });
  await gatewayOn(chat, { packs });

  const resultOf = async (expert) => {
    await chat.say(expert, `${expert} go`);
    await chat.post(/\[file tries\]/, { chat: chat.dm(expert) });

    const [announcement, result, ...more] = chat.matching(/^(?!\[file)/, { chat: chat.dm(expert) });
    expect(more).toEqual([]);
    return { announcement, text: result.text };
  };

  const learner = await resultOf('learner');
  expect(learner.text).toMatch(/^Try 2\.\n#1 learner · unchecked/);
  await expect.poll(() => learner.announcement.footer).toMatch(/^done/);

  expect((await resultOf('liar')).text).toMatch(/^Try 3\.\n#2 liar · rejected\nFailed: out.txt is claimed/);
  expect((await resultOf('quitter')).text).toMatch(
    /^Try 1\.\n.*rejected\nFailed: out.txt.*mend it failed too.*no more/,
  );
  expect((await resultOf('deployer')).text).toMatch(/^Try 1\.\n.*rejected/);

  await chat.say('learner', '/undo 1');
  await chat.post(/Undid the last run of #1: `out.txt`, `tries`/);
});

test("a model expert is given the reviewer's reason, beside its own earlier work", async () => {
  const model = await startModel({
    expert: inTurn(says('A post about cats.'), says('A post about otters.')),
    reviewer: inTurn(judges('unmet', 'It is about the wrong animal'), judges('met')),
  });
  const chat = new Slack();
  await gatewayOn(chat, { config: model.config });

  await chat.say('ann', 'Write a blog post about otters');
  expect((await chat.post(/A post about/)).text).toMatch(/otters[\s\S]*reviewed by a model/);
  expect(model.requests.expert[1].last).toContain('wrong animal');
  expect(model.requests.expert[1].messages).toContainEqual(
    expect.objectContaining({ role: 'assistant', content: 'A post about cats.' }),
  );
});
