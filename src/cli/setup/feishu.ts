// The console dictates the order: the bot and its scopes, credentials, a connection, and only then events.

import { renderUnicodeCompact } from 'uqr';
import { feishu } from '../../contracts/config.ts';
import { url } from '../../contracts/fields.ts';
import { messageOf } from '../../contracts/text.ts';
import { fail, ok } from '../doctor/check.ts';
import { checkPlatform } from '../doctor/platforms.ts';
import type { Draft } from './draft.ts';
import { putAdmin, putFeishu } from './edits.ts';
import { tryLive } from './live.ts';
import { type Guide, runStep } from './step.ts';

export async function setUpFeishu(guide: Guide): Promise<void> {
  const { ask, w } = guide;
  const say = w.setup.feishu;
  const { CALLBACKS, EVENTS, SCOPE_IMPORT } = await import('../../../adapters/feishu/app.ts');
  let instructions: string | undefined;

  async function enter(draft: Draft): Promise<boolean> {
    const how = await ask.choose(say.how, [
      ['scan', say.scan],
      ['paste', say.paste],
      ['skip', w.setup.skip],
    ]);
    if (how === 'skip') return false;

    // A scanned app comes with its events and its callback.
    instructions = how === 'paste' ? say.subscribe(EVENTS.join(', '), CALLBACKS.join(', ')) : undefined;
    if (how === 'scan') return (await scan(guide, draft)) || enter(draft);

    ask.instruct(say.create(JSON.stringify(SCOPE_IMPORT)));
    await paste(guide, draft);
    return true;
  }

  if (await runStep(guide, enter, checkPlatform('feishu'))) await tryLive(guide, 'feishu', instructions);
}

/** False if no app was made. */
async function scan({ ask, flags, w }: Guide, draft: Draft): Promise<boolean> {
  const say = w.setup.feishu;
  const { register } = await import('../../../adapters/feishu/register.ts');
  const show = (link: string) =>
    ask.instruct(`${say.scanThis(link)}\n\n${renderUnicodeCompact(link, { border: 2 })}`);

  const app = await register(show, flags.feishuAccounts).catch((error) =>
    ask.show(fail(say.notRegistered(messageOf(error)))),
  );
  if (!app) return false;

  putFeishu(draft, { ...app, domain: flags.feishuDomain ?? app.domain });
  if (app.owner) {
    putAdmin(draft, `feishu:${app.owner}`);
    ask.show(ok(w.setup.platform.admin(`feishu:${app.owner}`)));
  }

  // The app now exists, and nobody has seen its secret, so it is saved before any test.
  draft.save();
  return true;
}

async function paste({ ask, flags, w }: Guide, draft: Draft): Promise<void> {
  const say = w.setup.feishu;
  const place =
    flags.feishuDomain ??
    (await ask.choose(say.where, [
      ['feishu', 'Feishu 飞书', 'open.feishu.cn'],
      ['lark', 'Lark', 'open.larksuite.com'],
      ['elsewhere', say.elsewhere],
    ]));

  putFeishu(draft, {
    domain: place === 'elsewhere' ? await ask.text(w.setup.model.url, url) : place,
    appId: await ask.text('App ID', feishu.shape.appId),
    appSecret: await ask.secret('App Secret'),
  });
}
