import type { Phrase } from '../../outbox/wording.ts';
import type { PutOff } from '../../store/queue.ts';

/** Thrown to put a run back in the queue: for later, or for another worker. `why` is shown as its progress. */
export class PutBack extends Error {
  constructor(
    readonly putOff: PutOff,
    readonly why?: Phrase,
  ) {
    super('the run goes back to the queue');
  }
}
