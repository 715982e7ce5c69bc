import { useState } from 'preact/hooks';
import type { TaskRow } from '../../src/server/console/shapes.ts';
import { when } from '../format.ts';
import { useLive } from '../hooks.ts';
import { Badge, Empty, Problem, useSearch } from '../parts/basics.tsx';
import { w } from '../words.ts';

const AT_ONCE = 100;

export function TasksPage() {
  const [limit, setLimit] = useState(AT_ONCE);
  const { data, error } = useLive<TaskRow[]>(`/tasks?limit=${limit}`);
  const search = useSearch();

  const shown = data?.filter(({ id, title, expert, requester, state, verdict }) =>
    search.fits(`#${id}`, title, expert, requester, w.status[verdict ?? state]),
  );

  return (
    <div class="page">
      <header>
        <h1>{w.pages.tasks}</h1>
        {search.box}
      </header>
      <Problem error={error} />
      {shown?.length === 0 &&
        (data?.length ? <Empty title={w.nothingFits} /> : <Empty title={w.task.none} hint={w.task.hint} />)}
      <div class="rows">
        {shown?.map(({ id, title, expert, requester, state, verdict, progress, at }) => (
          <a key={id} href={`#/tasks/${id}`}>
            <span class="number">#{id}</span>
            <strong>{title}</strong>
            <Badge status={verdict ?? state} />
            <small>{[expert, progress ?? requester].join(' · ')}</small>
            <small>{when(at)}</small>
          </a>
        ))}
      </div>
      {data?.length === limit && (
        <button type="button" onClick={() => setLimit(limit + AT_ONCE)}>
          {w.more}
        </button>
      )}
    </div>
  );
}
