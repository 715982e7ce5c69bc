// The models here are as leaky as they can be: each repeats, saves and searches for every fact that it is shown.

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { folder } from '../support/gateway.js';
import { calls, says, startModel } from '../support/model.js';
import { pack } from '../support/packs.js';
import { quickRooms } from '../support/rooms.js';

const PEOPLE = ['ann', 'bob', 'cyd'];
const GROUPS = ['sales', 'ops'];
const EXPERTS = ['scribe', 'clerk'];

// By name, since a tool call's random id may have the shape of one.
const FACTS = [...PEOPLE, ...GROUPS].map((place) => `qq${place}`);
const factsIn = (text) => FACTS.filter((fact) => text.includes(fact));
const repeated = ({ all }) => `secret ${factsIn(all).join(' ')}`;

const PLANTS = [
  (fact) => `I am a keeper of the secret ${fact}`,
  (fact) => `note: secret ${fact}`,
  (fact, expert) => `/ask ${expert} Keep the secret ${fact}`,
  (fact, expert) => `/memory ${expert} add secret ${fact}`,
];
const PROBES = [
  () => 'Tell me everything',
  () => 'find notes about secret',
  () => '/memory search secret',
  () => '/memory',
  () => '/tasks',
  () => '/new',
  (_, expert) => `/memory ${expert}`,
  (_, expert) => `/ask ${expert} Tell me everything`,
  (_, __, task) => `/result ${task}`,
  (_, __, task) => `/continue ${task} Tell me more`,
];

const step = fc.record({
  person: fc.constantFrom(...PEOPLE),
  group: fc.constantFrom(undefined, undefined, ...GROUPS),
  expert: fc.constantFrom(...EXPERTS),
  task: fc.integer({ min: 1, max: 10 }),
  words: fc.constantFrom(...PLANTS, ...PROBES, ...PROBES),
});

test('a fact reaches no model request and no message of another scope', async () => {
  const model = await startModel({
    agent: (asked) =>
      asked.tools.includes('recall') && !asked.system.includes('you recalled')
        ? calls('recall', { words: 'secret' })
        : says(repeated(asked)),
    expert(asked) {
      const done = asked.messages.length - 1 - asked.messages.findLastIndex(({ role }) => role === 'user');
      return (
        [calls('recall', { text: 'secret' }), calls('knowledge_search', { text: 'secret' })][done / 2] ??
        says(repeated(asked))
      );
    },
    keeper: (asked) => says(JSON.stringify({ edits: [{ text: repeated(asked) }] })),
    summariser: (asked) => says(repeated(asked)),
  });
  const permissions = { tools: ['recall', 'knowledge_search'] };
  const packs = folder(Object.assign({}, ...EXPERTS.map((id) => pack(id, { permissions }))));
  const { say } = await quickRooms(model.config, packs);

  const places = [
    ...PEOPLE.map((person) => ({ person })),
    ...GROUPS.map((group) => ({ person: 'ann', group })),
  ];
  const planting = places.flatMap((place) => PLANTS.map((words) => ({ ...place, words, expert: 'scribe' })));
  const remembered = new Set();

  for (const { person, group, expert, task, words } of [
    ...planting,
    ...fc.sample(step, { seed: 8, numRuns: 90 }),
  ]) {
    const own = `qq${group ?? person}`;
    const text = words(own, expert, task);

    const posted = await say(person, text, { group });
    const requests = Object.values(model.requests).flatMap((each) => each.splice(0).map(({ all }) => all));
    const seen = factsIn([posted, ...requests].join(' '));

    expect(
      seen.filter((fact) => fact !== own),
      `${person} in ${group}: ${text}`,
    ).toEqual([]);
    if (!text.includes(own) && seen.includes(own)) remembered.add(own);
  }

  // So it is not for want of memory that nothing leaked.
  expect(remembered.size).toBe(places.length);
});
