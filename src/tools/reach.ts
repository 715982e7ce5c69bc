// Which hosts an expert's `network` grants let it reach.

import { BlockList, isIP } from 'node:net';

const NOT_PUBLIC = new BlockList();

for (const range of [
  ...['0.0.0.0/8', '10.0.0.0/8', '100.64.0.0/10', '127.0.0.0/8', '169.254.0.0/16', '172.16.0.0/12'],
  ...['192.0.0.0/24', '192.168.0.0/16', '198.18.0.0/15', '224.0.0.0/3'],
  // Besides the local ranges, those that carry an IPv4 address inside them.
  ...['::/96', '64:ff9b::/32', '2001::/32', '2002::/16', 'fc00::/7', 'fe80::/9', 'ff00::/8'],
]) {
  const [network = '', bits] = range.split('/');
  NOT_PUBLIC.addSubnet(network, Number(bits), familyOf(network));
}

/** Whether a host may even be looked up. A look-up of any other name could carry data out. */
export function isGranted(grants: string[], host: string, port: number): boolean {
  return grants.some((grant) => grant === '*' || names(grant, host, port));
}

/** A granted name is not enough for a private address, since whoever owns the name chooses where it points. */
export function mayReach(grants: string[], host: string, port: number, address: string): boolean {
  if (!isGranted(grants, host, port)) return false;
  if (!NOT_PUBLIC.check(address, familyOf(address))) return true;

  const own = host === 'localhost' ? [address, host] : [address];
  return own.some((exact) => grants.some((grant) => !grant.startsWith('*') && names(grant, exact, port)));
}

/** A grant is a host, `*.domain` or an address, with or without a port. */
function names(grant: string, host: string, port: number): boolean {
  const written = isIP(host) === 6 ? [host, `[${host}]`, `[${host}]:${port}`] : [host, `${host}:${port}`];
  const wanted = grant.toLowerCase();

  return written.some((form) => (wanted.startsWith('*.') ? form.endsWith(wanted.slice(1)) : form === wanted));
}

function familyOf(address: string): 'ipv4' | 'ipv6' {
  return isIP(address) === 6 ? 'ipv6' : 'ipv4';
}
