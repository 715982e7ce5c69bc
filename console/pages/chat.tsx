import { useRef } from 'preact/hooks';
import type { Chat, Line } from '../../src/server/console/shapes.ts';
import { when } from '../format.ts';
import { post } from '../gateway.ts';
import { useLive } from '../hooks.ts';
import { Actions, Empty, Files, Problem } from '../parts/basics.tsx';
import { Composer, type Say } from '../parts/composer.tsx';
import { Markdown } from '../parts/markdown.tsx';
import { w } from '../words.ts';

export function ChatPage() {
  const { data, error } = useLive<Chat>('/chat', 700);
  const scroller = useRef<HTMLDivElement>(null);
  const unsent = useRef<{ id: string; content: string } | undefined>(undefined);

  /** A message that is sent again after a failure keeps its id, so it counts once if the first did arrive. */
  const say: Say = async (text, files = []) => {
    const content = JSON.stringify([text, files]);
    if (unsent.current?.content !== content)
      unsent.current = { id: crypto.getRandomValues(new Uint32Array(4)).join('-'), content };

    await post('/api/chat', { id: unsent.current.id, text, files });
    unsent.current = undefined;
    scroller.current?.scrollTo(0, 0);
  };

  return (
    <div class="chat">
      <div class="scroller" ref={scroller}>
        <div class="lines" role="log">
          {data?.lines.length === 0 && (
            <div class="welcome">
              <Empty title={w.chat.title} hint={w.chat.intro} />
              <Actions actions={w.chat.examples.map((label) => ({ label, run: () => say(label) }))} />
            </div>
          )}
          {data?.lines.map((line) => (
            <Bubble key={line.id} line={line} say={say} />
          ))}
          {data?.thinking && <small class="thinking">{w.chat.thinking}</small>}
          <Problem error={error} />
        </div>
      </div>
      <Composer say={say} />
    </div>
  );
}

/** The gateway's own words stand below a rule, where an expert's text cannot reach. */
function Bubble({ line, say }: { line: Line; say: Say }) {
  const { own, at, prose, footer, buttons, files, attached, task } = line;

  return (
    <article class={own ? 'bubble own' : 'bubble'} title={when(at)}>
      <Markdown prose={prose} />
      {attached.length > 0 && <small>{attached.join(' · ')}</small>}
      <Files files={files} />
      <Actions actions={buttons.map(({ label, command }) => ({ label, run: () => say(command) }))} />
      {(footer || task) && (
        <footer>
          <span>{footer}</span>
          {task && <a href={`#/tasks/${task}`}>{w.chat.details(task)}</a>}
        </footer>
      )}
    </article>
  );
}
