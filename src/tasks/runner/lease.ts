import type { Db, Tx } from '../../store/schema.ts';
import type { Store } from '../../store/store.ts';
import { loadRun, type Run } from '../runs.ts';

/** A runner's hold on a run. It lasts while the run's epoch is the one that the runner began with. */
export class Lease {
  private readonly loss = new AbortController();

  constructor(
    private readonly store: Store,
    readonly run: Run,
  ) {}

  /** Aborts once the run is known to be stopped or in other hands. */
  get lost(): AbortSignal {
    return this.loss.signal;
  }

  /** A transaction that happens only if the lease still holds. It gets the run as it now is. */
  write<T>(work: (tx: Tx, run: Run) => Promise<T>): Promise<T> {
    return this.within(this.run.origin.scope, work);
  }

  /** For a decision that rests on what the runs of other scopes are doing. */
  writeAlone<T>(work: (tx: Tx, run: Run) => Promise<T>): Promise<T> {
    return this.within(undefined, work);
  }

  private within<T>(scope: string | undefined, work: (tx: Tx, run: Run) => Promise<T>): Promise<T> {
    return this.store.transaction(async (tx) => {
      const run = await loadRun(tx, this.run.id);
      if (run?.epoch === this.run.epoch) return work(tx, run);

      this.loss.abort();
      throw this.lost.reason;
    }, scope);
  }

  /** Given the run's epoch as it now is. */
  compare(epoch: number | undefined): void {
    if (epoch !== this.run.epoch) this.loss.abort();
  }
}

/** Lets each lease know if it is lost, by one query however many there are. */
export async function checkLeases(db: Db, leases: Lease[]): Promise<void> {
  const ids = leases.map(({ run }) => run.id);
  const rows = await db.selectFrom('runs').select(['id', 'epoch']).where('id', 'in', ids).execute();

  const epochs = new Map(rows.map(({ id, epoch }) => [id, epoch]));
  for (const lease of leases) lease.compare(epochs.get(lease.run.id));
}
