// Which hosts an expert's `network` grants let it reach.

import { BlockList, isIP } from 'node:net';

const LOCAL_RANGES = [
  ...['10.0.0.0/8', '100.64.0.0/10', '127.0.0.0/8', '172.16.0.0/12', '192.168.0.0/16'],
  ...['::1/128', 'fc00::/7'],
];

/** Where clouds hand a machine its credentials. */
const METADATA_RANGES = [
  ...['169.254.0.0/16', '100.100.100.200/32', '168.63.129.16/32', '192.0.0.192/32'],
  ...['fe80::/10', 'fd00:ec2::/32', 'fd20:ce::254/128'],
];

const LOCAL = listOf(LOCAL_RANGES);
const METADATA = listOf(METADATA_RANGES);
const NOT_PUBLIC = listOf([
  ...[...LOCAL_RANGES, ...METADATA_RANGES],
  ...['0.0.0.0/8', '192.0.0.0/24', '198.18.0.0/15', '224.0.0.0/3', 'fe80::/9', 'ff00::/8'],
  // Besides the local ranges, those that carry an IPv4 address inside them.
  ...['::/96', '64:ff9b::/32', '2001::/32', '2002::/16'],
]);

export function kindOfAddress(address: string): 'public' | 'private' | 'metadata' | 'reserved' {
  const family = familyOf(address);

  if (METADATA.check(address, family)) return 'metadata';
  if (LOCAL.check(address, family)) return 'private';
  return NOT_PUBLIC.check(address, family) ? 'reserved' : 'public';
}

/** Whether a host may even be looked up. A look-up of any other name could carry data out. */
export function isGranted(grants: string[], host: string, port: number): boolean {
  return grants.some((grant) => grant === '*' || names(grant, host, port));
}

/** A granted name is not enough for a private address, since whoever owns the name chooses where it points. */
export function mayReach(grants: string[], host: string, port: number, address: string): boolean {
  if (!isGranted(grants, host, port)) return false;
  if (kindOfAddress(address) === 'public') return true;

  const own = host === 'localhost' ? [address, host] : [address];
  return own.some((exact) => grants.some((grant) => !grant.startsWith('*') && names(grant, exact, port)));
}

/** A grant is a host, `*.domain` or an address, with or without a port. */
function names(grant: string, host: string, port: number): boolean {
  const written = isIP(host) === 6 ? [host, `[${host}]`, `[${host}]:${port}`] : [host, `${host}:${port}`];
  const wanted = grant.toLowerCase();

  return written.some((form) => (wanted.startsWith('*.') ? form.endsWith(wanted.slice(1)) : form === wanted));
}

function listOf(ranges: string[]): BlockList {
  const list = new BlockList();

  for (const range of ranges) {
    const [network = '', bits] = range.split('/');
    list.addSubnet(network, Number(bits), familyOf(network));
  }
  return list;
}

function familyOf(address: string): 'ipv4' | 'ipv6' {
  return isIP(address) === 6 ? 'ipv6' : 'ipv4';
}
