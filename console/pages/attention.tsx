import type { Attention } from '../../src/server/console/shapes.ts';
import { when } from '../format.ts';
import { post } from '../gateway.ts';
import type { Live } from '../hooks.ts';
import { Actions, Empty, Problem } from '../parts/basics.tsx';
import { NeedCard } from '../parts/need.tsx';
import { w } from '../words.ts';

export function AttentionPage({ data, error }: Live<Attention>) {
  return (
    <div class="page">
      <h1>{w.pages.attention}</h1>
      <Problem error={error} />
      {data?.needs.length === 0 && data.undelivered.length === 0 && (
        <Empty title={w.attention.none} hint={w.attention.hint} />
      )}
      {data?.needs.map((need) => (
        <NeedCard key={`${need.task.id} ${need.ask}`} need={need} />
      ))}
      {data?.undelivered.map((message) => (
        <Undelivered key={message.id} {...message} />
      ))}
    </div>
  );
}

function Undelivered({ id, scope, task, error, retrying, at }: Attention['undelivered'][number]) {
  const resend = { label: w.act.resend, primary: true, run: () => post(`/views/undelivered/${id}/retry`) };
  const drop = { label: w.act.drop, run: () => post(`/views/undelivered/${id}/drop`) };

  return (
    <article class="card need">
      <header>
        <span class="badge bad">{w.attention.undelivered}</span>
        <a class="subject" href={task ? `#/tasks/${task}` : undefined}>
          {task && `#${task} `}
          {w.attention.to(scope)}
        </a>
        <small>
          {retrying && `${w.attention.retrying} · `}
          {when(at)}
        </small>
      </header>
      <pre>{error}</pre>
      <Actions actions={retrying ? [drop] : [resend, drop]} />
    </article>
  );
}
