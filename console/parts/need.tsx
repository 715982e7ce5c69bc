// What a task wants from a person, with the ways to give it.

import type { Need } from '../../src/server/console/shapes.ts';
import { when } from '../format.ts';
import { post } from '../gateway.ts';
import { w } from '../words.ts';
import { type Action, Actions, Field, Files } from './basics.tsx';
import { Markdown } from './markdown.tsx';

/** It is `bare` on a page that already names its task. */
export function NeedCard({ need, bare }: { need: Need; bare?: boolean }) {
  const { id, title, requester, at } = need.task;

  return (
    <article class="card need">
      <header>
        <span class="badge warn">{w.attention.for[need.for]}</span>
        {!bare && (
          <>
            <a class="subject" href={`#/tasks/${id}`}>
              #{id} {title}
            </a>
            <small>
              {requester} · {when(at)}
            </small>
          </>
        )}
      </header>
      <Markdown prose={need.prose} />
      <Files files={need.files} />
      <Actions actions={actionsFor(need)} />
      {need.for === 'answer' && (
        <Field prompt={w.attention.answer} label={w.send} send={(text) => answer(id, text)} />
      )}
    </article>
  );
}

function answer(task: number, text: string): Promise<unknown> {
  return post(`/api/tasks/${task}/continue`, { text });
}

function actionsFor({ task: { id }, for: kind, ask, options, mayBeChecked }: Need): Action[] {
  const cancel = () => post(`/api/tasks/${id}/cancel`);

  switch (kind) {
    case 'answer':
      return options.map((label, at) => ({ label, run: () => answer(id, String(at + 1)) }));

    // These name the ask that is on the screen, so a late click cannot approve the next one.
    case 'approval':
    case 'grant':
      return [
        { label: w.act.approve, primary: true, run: () => post(`/views/asks/${ask}`, { approved: true }) },
        { label: w.act.deny, run: () => post(`/views/asks/${ask}`, { approved: false }) },
      ];

    case 'task budget':
    case 'daily budget':
      return [
        { label: w.act.goOn, primary: true, run: () => post(`/views/tasks/${id}/more`) },
        { label: w.act.stop, run: cancel },
      ];

    case 'interruption':
      return [
        ...(mayBeChecked
          ? [{ label: w.act.check, primary: true, run: () => post(`/views/tasks/${id}/check`) }]
          : []),
        { label: w.act.retry, run: () => post(`/views/tasks/${id}/retry`) },
        { label: w.act.drop, run: cancel },
      ];
  }
}
