import { useState } from 'preact/hooks';
import type { ExpertState } from '../../src/contracts/expert.ts';
import type { ExpertRow, Routing } from '../../src/server/console/shapes.ts';
import { post } from '../gateway.ts';
import { useLive } from '../hooks.ts';
import { Bars } from '../parts/bars.tsx';
import { Badge, Empty, Field, Problem, Tabs, useSearch } from '../parts/basics.tsx';
import { Markdown } from '../parts/markdown.tsx';
import { w } from '../words.ts';

/** Those that wait for an admin come first. */
const STATES: ExpertState[] = ['pending', 'validated', 'quarantined', 'active'];
const AT_ONCE = 60;

export function ExpertsPage() {
  const { data, error } = useLive<ExpertRow[]>('/experts', 3000);
  const [chosen, choose] = useState<ExpertState | undefined>(undefined);
  const [limit, setLimit] = useState(AT_ONCE);
  const search = useSearch();

  const experts = STATES.flatMap((state) => data?.filter((expert) => expert.state === state) ?? []);
  const inState = (state?: ExpertState) =>
    experts.filter((expert) => !state || expert.state === state || (state === 'pending' && expert.hasUpdate));
  const shown = inState(chosen).filter(({ id, title, summary }) => search.fits(id, title, summary));

  const tabs = [undefined, ...STATES].map((state): [ExpertState | undefined, string] => [
    state,
    `${state ? w.status[state] : w.expert.all} ${inState(state).length}`,
  ]);

  return (
    <div class="page">
      <header>
        <h1>{w.pages.experts}</h1>
        {search.box}
      </header>
      <Problem error={error} />
      <TryRouting />
      <Tabs options={tabs} chosen={chosen} choose={choose} />
      {data && shown.length === 0 && <Empty title={w.nothingFits} />}
      <div class="tiles">
        {shown.slice(0, limit).map(({ id, title, summary, version, state, hasUpdate }) => (
          <a key={id} class="card" href={`#/experts/${encodeURIComponent(id)}`}>
            <header>
              <strong>{title}</strong>
              <Badge status={state} />
            </header>
            <p>{summary}</p>
            <small>
              {id} · {version} {hasUpdate && <span class="badge warn">{w.expert.update}</span>}
            </small>
          </a>
        ))}
      </div>
      {shown.length > limit && (
        <button type="button" onClick={() => setLimit(limit + AT_ONCE)}>
          {w.more}
        </button>
      )}
    </div>
  );
}

function TryRouting() {
  const [routing, setRouting] = useState<Routing | undefined>(undefined);

  async function route(text: string): Promise<void> {
    setRouting(undefined);
    setRouting(await post<Routing>('/views/route', { text }));
  }

  return (
    <section class="card">
      <Field prompt={w.expert.tryRouting} label={w.expert.route} send={route} keeps />
      {routing && (
        <>
          <div role="status">
            <Markdown prose={routing.reason} />
          </div>
          <Bars
            most={1}
            format={(score) => score.toFixed(2)}
            rows={routing.candidates.map(({ id, title, score }) => ({
              label: title,
              value: score,
              tone: id === routing.expert ? 'good' : 'quiet',
            }))}
          />
        </>
      )}
    </section>
  );
}
