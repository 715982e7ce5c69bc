// The hosts that a line names.

import { isIP } from 'node:net';
import { kindOfAddress } from '../../tools/reach.ts';

const URL_HOST = /\b(?:https?|wss?):\/\/(?:[^\s/@"']{1,80}@)?([a-z\d.-]{1,200})(?![\w{$<.-])/gi;
const NAME = /^([a-z\d-]+\.)+[a-z]{2,}$/;
const LOCAL_NAME = /(^|\.)(localhost|local|internal|lan|home|arpa|nip\.io|sslip\.io)$|^metadata\./;

/** Only public ones: an admin alone may name a private or a metadata address. */
export function hostsIn(text: string): string[] {
  return [...text.matchAll(URL_HOST)]
    .map(([, host = '']) => host.toLowerCase().replace(/\.$/, ''))
    .filter(isPublic);
}

function isPublic(host: string): boolean {
  return isIP(host) ? kindOfAddress(host) === 'public' : NAME.test(host) && !LOCAL_NAME.test(host);
}
