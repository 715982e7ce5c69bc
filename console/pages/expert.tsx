import { useState } from 'preact/hooks';
import type { ExpertDetail, Outcome } from '../../src/server/console/shapes.ts';
import { when } from '../format.ts';
import { post } from '../gateway.ts';
import { useLive } from '../hooks.ts';
import { type Action, Actions, Badge, Card, List, Problem } from '../parts/basics.tsx';
import { Markdown } from '../parts/markdown.tsx';
import { w } from '../words.ts';

type Change = keyof typeof w.expert.action;
type Apply = (action: Change, options?: { grant?: boolean; reason?: string }) => Promise<void>;

export function ExpertPage({ id }: { id: string }) {
  const { data, error } = useLive<ExpertDetail>(`/experts/${id}`, 3000);
  const [outcome, setOutcome] = useState<Outcome | undefined>(undefined);

  const apply: Apply = async (action, options) => {
    setOutcome(undefined);
    const result = await post<Outcome>(`/views/experts/${id}`, { action, hash: data?.hash, ...options });

    if (action === 'remove' && result.ok) location.hash = '#/experts';
    else setOutcome(result);
  };

  return (
    <div class="page">
      <a class="back" href="#/experts">
        ← {w.pages.experts}
      </a>
      <Problem error={error} />
      {data && (
        <>
          <Heading {...data} />
          <Actions actions={actionsFor(data, apply)} />
          {outcome && (
            <div class={outcome.ok ? 'notice good' : 'notice bad'} role="status">
              <Markdown prose={outcome.prose} />
            </div>
          )}
          <div class="split">
            <About {...data} />
            <Past {...data} />
          </div>
        </>
      )}
    </div>
  );
}

function actionsFor(expert: ExpertDetail, apply: Apply): Action[] {
  const { title, state, hasUpdate, bundled, granted, needsGrant, lists, versions } = expert;
  const isOnItsWay = state !== 'quarantined' && (state !== 'active' || hasUpdate);
  const plain = (action: Change): Action => ({ label: w.expert.action[action], run: () => apply(action) });

  const activate = {
    label: needsGrant ? w.expert.grantAndActivate : w.expert.action.activate,
    primary: true,
    run: () => apply('activate', { grant: needsGrant }),
  };
  const quarantine = {
    ...plain('quarantine'),
    async run() {
      const reason = prompt(w.expert.whyQuarantine);
      if (reason !== null) await apply('quarantine', { reason });
    },
  };
  const remove = {
    ...plain('remove'),
    run: async () => confirm(w.expert.reallyRemove(title)) && apply('remove'),
  };

  return [
    isOnItsWay && activate,
    (state === 'pending' || state === 'quarantined' || hasUpdate) && plain('validate'),
    state === 'active' && plain('deactivate'),
    state === 'active' && !hasUpdate && lists.permissions.length > 0 && plain(granted ? 'revoke' : 'grant'),
    !bundled && plain('update'),
    versions.some(({ role }) => role === 'previous') && plain('rollback'),
    state !== 'quarantined' && quarantine,
    !bundled && remove,
  ].filter((action) => action !== false);
}

function Heading({ id, title, state, version, risk, bundled, source }: ExpertDetail) {
  return (
    <div>
      <h1>{title}</h1>
      <p class="facts">
        <Badge status={state} />
        {[id, version, w.expert.risk[risk], bundled ? w.expert.bundled : source].join(' · ')}
      </p>
    </div>
  );
}

function About({ description, lists, granted, findings, change }: ExpertDetail) {
  return (
    <div>
      {change && (
        <div class="notice warn">
          <h2 class="sentence">{w.expert.update}</h2>
          <Markdown prose={change} />
        </div>
      )}
      <section class="card">
        <p>{description}</p>
        {(['can', 'cannot', 'examples', 'permissions'] as const)
          .filter((name) => lists[name].length > 0)
          .map((name) => (
            <div key={name}>
              <h3>{name === 'permissions' && !granted ? w.expert.asksFor : w.expert.list[name]}</h3>
              <List lines={lists[name]} />
            </div>
          ))}
      </section>
      <Card title={w.expert.findings}>
        {findings.length === 0 && <p>{w.expert.noFindings}</p>}
        {findings.map(({ level, waived, prose }, at) => (
          <div key={at} class="item">
            <Badge status={waived ? 'waived' : level} />
            <Markdown prose={prose} />
          </div>
        ))}
      </Card>
    </div>
  );
}

function Past({ versions, history }: ExpertDetail) {
  return (
    <aside>
      <Card title={w.expert.versions}>
        {versions.map(({ hash, version, at, role }) => (
          <p key={hash}>
            <strong>{version}</strong> {role && <span class="badge quiet">{w.expert.role[role]}</span>}{' '}
            <small>
              {hash.slice(0, 8)} · {when(at)}
            </small>
          </p>
        ))}
      </Card>
      <Card title={w.expert.history}>
        <ol class="timeline">
          {history.map(({ action, actor, note, reason, at }) => (
            <li key={`${at} ${action}`} class="quiet">
              <code>{action}</code>{' '}
              <small>
                {actor} · {when(at)}
              </small>
              <p>{[note, reason].filter(Boolean).join(' · ')}</p>
            </li>
          ))}
        </ol>
      </Card>
    </aside>
  );
}
