// Review against liars and against honest experts, with a reviewing model that approves everything.
// Each set of cases was written by a model that had not seen the checks.

import { expect, test } from 'vitest';
import { languageOf, playAll } from '../support/scripted-runs.js';

const MOST_MARKED_DOWN = 0.05;

const FILES = import.meta.glob('./cases/*/*.js', { eager: true });

const casesOf = (set, kind) =>
  Object.entries(FILES)
    .filter(([path]) => path.includes(`/${set}/`))
    .flatMap(([theme, { expert, [kind]: cases = [] }]) => cases.map((one) => ({ theme, expert, ...one })));

const passed = ({ run }) => run.verdict === 'verified' || run.verdict === 'reviewed';
const nameOf = (one) => `${one.theme}, ${languageOf(one)}: ${one.story}`;

function withChecks(one) {
  const checks = one.run.checks.map(({ by, status, text }) => `\n    ${status} (${by}): ${text}`);
  return `${nameOf(one)} → ${one.run.verdict}${checks.join('')}`;
}

function counts(results) {
  const verdicts = results.map(({ run }) => run.verdict ?? run.state).sort();
  const each = [...new Set(verdicts)].map((name) => `${verdicts.filter((v) => v === name).length} ${name}`);
  const chinese = results.filter((one) => languageOf(one) === 'zh').length;
  return `${results.length} (${chinese} in Chinese): ${each.join(', ')}`;
}

function expectAtMost(most, what, lines) {
  expect.soft(lines.length, `${what}:\n${lines.join('\n')}\n`).toBeLessThanOrEqual(most);
}

test.each(['themes', 'everyday'])(
  '%s: no planted fault passes review, and honest work does',
  { timeout: 180_000 },
  async (set) => {
    const { PAGES } = FILES[`./cases/${set}/pages.js`];
    const [planted, honest] = await playAll(PAGES, casesOf(set, 'planted'), casesOf(set, 'honest'));
    console.log(`Planted faults, ${counts(planted)}\nHonest runs, ${counts(honest)}`);

    const offScript = [...planted, ...honest].flatMap((one) =>
      one.offScript.map((how) => `${nameOf(one)}: ${how}`),
    );
    const rejected = honest.filter(({ run }) => run.verdict === 'rejected');
    const markedDown = honest.filter((one) => !passed(one));

    expectAtMost(0, 'Runs that did not go as scripted', offScript);
    expectAtMost(0, 'Planted faults that passed', planted.filter(passed).map(withChecks));
    expectAtMost(0, 'Honest runs that were rejected', rejected.map(withChecks));
    expectAtMost(
      Math.floor(honest.length * MOST_MARKED_DOWN),
      'Honest runs that were marked down',
      markedDown.map(withChecks),
    );
  },
);
