// The ledger: each request to a task, and the calls that were made for it.

import type { Call, Round } from '../../src/server/console/shapes.ts';
import { duration, when } from '../format.ts';
import { w } from '../words.ts';
import { Badge, toneOf } from './basics.tsx';

export function Timeline({ rounds }: { rounds: Round[] }) {
  return (
    <ol class="timeline">
      {rounds.flatMap(({ number, isRework, request, at, calls }) => [
        <li key={`round ${number}`} class="quiet">
          <strong>{w.task.round[isRework ? 'rework' : number === 1 ? 'first' : 'next']}</strong>{' '}
          <small>{when(at)}</small>
          {!isRework && <p>{request}</p>}
        </li>,
        ...calls.map((call) => <Entry key={call.id} {...call} />),
      ])}
    </ol>
  );
}

function Entry({ tool, effect, input, output, outcome, selfReported, at, endedAt }: Call) {
  return (
    <li class={toneOf(outcome)}>
      <details>
        <summary>
          <code>{tool}</code>
          <span class="gist">{input}</span>
          {effect === 'outside' && <span class="badge warn">{w.task.effect[effect]}</span>}
          {selfReported && <span class="badge quiet">{w.task.selfReported}</span>}
          {outcome !== 'ok' && <Badge status={outcome} />}
          {endedAt && <small>{duration(endedAt - at)}</small>}
        </summary>
        <small>
          {when(at)} · {w.task.effect[effect]}
        </small>
        {input && <pre>{input}</pre>}
        {output && <pre>{output}</pre>}
      </details>
    </li>
  );
}
