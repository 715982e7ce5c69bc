// Creates an app from a scanned QR code, with its scopes, events and callback filled in.

import { z } from 'zod';
import { messageOf } from '../../src/contracts/text.ts';
import { CALLBACKS, EVENTS, SCOPE_IMPORT } from './app.ts';
import { lark } from './sdk.ts';

/** The SDK rejects with these, and not with errors. */
const refusal = z.object({ code: z.string(), description: z.string() });

/** `accountsHost` replaces Feishu's and Lark's own. `owner` is the person who scanned the code. */
export async function register(show: (url: string) => void, accountsHost?: string) {
  const { client_id, client_secret, user_info } = await lark
    .registerApp({
      domain: accountsHost,
      larkDomain: accountsHost,
      source: 'skillmoe',
      createOnly: true,
      appPreset: { name: 'SkillMoE' },
      addons: {
        scopes: { tenant: SCOPE_IMPORT.scopes.tenant },
        events: { items: { tenant: EVENTS } },
        callbacks: { items: CALLBACKS },
      },
      onQRCodeReady: ({ url }) => show(url),
    })
    .catch((error) => {
      throw new Error(refusal.safeParse(error).data?.code ?? messageOf(error));
    });

  return {
    appId: client_id,
    appSecret: client_secret,
    domain: user_info?.tenant_brand ?? 'feishu',
    owner: user_info?.open_id,
  };
}
