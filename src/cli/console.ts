// `skillmoe console`: the link that pairs a browser with the running gateway.

import { consoleKey, pairingLink, renewKey } from '../server/console/key.ts';
import { readContact } from '../server/contact.ts';
import { call } from './client.ts';
import { Failure, printJson } from './output.ts';
import { loadSetting } from './setting.ts';

export async function printLink({ json, reset }: { json?: boolean; reset?: boolean }): Promise<void> {
  const { home } = loadSetting();
  const key = (reset ? renewKey : consoleKey)(home.consoleKey);

  // A gateway that was killed leaves its address behind.
  const contact = readContact(home.contact);
  const answer = contact && (await call(contact, '/chat').catch(() => undefined));
  if (!contact || contact.temporary || !answer?.ok)
    throw new Failure(`No gateway is running on ${home.root}. Start one with \`skillmoe start\`.`);

  const url = pairingLink(contact.url, key);
  if (json) printJson({ url });
  else console.log(url);
}
