import { expect, test } from 'vitest';
import { fill, fit, wordsOf } from '../../src/tools/host-pattern.ts';

const LOGS = 'journalctl [-u {unit}] -n {number} [--since {text}] [-p {err|warning}]';

test.each([
  [LOGS, 'journalctl -n 50', true],
  [LOGS, 'journalctl  -u nginx.service -n 50 --since "1 hour ago" -p err', true],
  [LOGS, 'journalctl -u 网站 -n 5', true],
  [LOGS, 'journalctl -n 50 --vacuum-time=1s', false],
  [LOGS, 'journalctl -u --rotate -n 50', false],
  [LOGS, 'journalctl -n 50 --since --rotate', false],
  [LOGS, 'journalctl -u ../../etc -n 50', false],
  [LOGS, 'journalctl -n all', false],
  [LOGS, 'journalctl -n 5 -p debug', false],
  ['tail -n 50 {name}', 'tail -n 50 app.log', true],
  ['tail -n 50 {name}', 'tail -n 5 app.log', false],
  ['docker logs *', 'docker logs web', true],
  ['docker logs *', 'docker logs web db', false],
  ['docker ps', 'docker "ps -a"', false],
  ['docker inspect -f {{.State.Status}} {name}', 'docker inspect -f {{.State.Status}} web', true],
  ['./run.sh', './runXsh', false],
])('%s, given %s', (pattern, command, fits) => {
  expect(fit(pattern, wordsOf(command)) !== undefined).toBe(fits);
});

test.each(['docker ps; reboot', 'docker ps | grep web', 'docker logs $(id)', 'docker ps\nreboot'])(
  'what only a shell could mean is refused: %s',
  (command) => expect(() => wordsOf(command)).toThrow('without a shell'),
);

test('a read-back takes the values of the command that it follows', () => {
  const values = fit('docker restart {name}', ['docker', 'restart', 'web']);
  expect(fill('docker inspect -f {{.State.Status}} {name}', values)).toEqual([
    'docker',
    'inspect',
    '-f',
    '{{.State.Status}}',
    'web',
  ]);
});
