import { expect, test } from 'vitest';
import { isGranted, mayReach } from '../../src/tools/reach.ts';

const PUBLIC = '203.0.113.7';

test.each([
  [['Example.org'], 'example.org', 443, PUBLIC, true],
  [['example.org'], 'www.example.org', 443, PUBLIC, false],
  [['*.example.org'], 'www.example.org', 443, PUBLIC, true],
  [['*.example.org'], 'notexample.org', 443, PUBLIC, false],
  [['example.org:443'], 'example.org', 22, PUBLIC, false],
  [['*'], 'example.org', 443, PUBLIC, true],
  [['example.org'], 'example.org', 443, '10.0.0.5', false],
  [['example.org', '10.0.0.5'], 'example.org', 443, '10.0.0.5', true],
  [['*.5'], '10.0.0.5', 443, '10.0.0.5', false],
  [['127.0.0.1:8080'], '127.0.0.1', 8081, '127.0.0.1', false],
  [['localhost:8080'], 'localhost', 8080, '127.0.0.1', true],
  [['[::1]:8080'], '::1', 8080, '::1', true],
])('with %j, %s:%i at %s', (grants, host, port, address, allowed) => {
  expect(mayReach(grants, host, port, address)).toBe(allowed);
});

test.each([
  '127.0.0.1',
  '0.0.0.0',
  '192.168.1.1',
  '172.31.0.1',
  '169.254.1.1',
  '100.100.1.1',
  '::1',
  '::',
  '::ffff:7f00:1',
  'fd00::1',
  'fe80::1',
  '64:ff9b::a00:1',
])('every public host does not include %s', (address) => {
  expect(mayReach(['*'], 'example.org', 80, address)).toBe(false);
});

test('a name that was not granted is not even looked up', () => {
  expect(isGranted(['example.org'], 'data.example.net', 443)).toBe(false);
});
