import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isOpen, transition } from '../../src/tasks/states.ts';

const EVENTS = [
  'start',
  'release',
  'wait',
  'resume',
  'report',
  'judge',
  'rework',
  'fail',
  'stop',
  'interrupt',
];

test('whatever has happened to a run, it can be stopped while it is open, and never moves once it has ended', () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...EVENTS)), (events) => {
      const state = events.reduce((now, event) => transition(now, event) ?? now, 'queued');

      if (isOpen(state)) expect(transition(state, 'stop')).toBe('cancelled');
      else expect(EVENTS.filter((event) => transition(state, event))).toEqual([]);
    }),
    { seed: 1 },
  );
});
