// The small pieces that every page uses.

import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { StoredFile } from '../../src/contracts/task.ts';
import { size } from '../format.ts';
import { download } from '../gateway.ts';
import { useAct } from '../hooks.ts';
import { w } from '../words.ts';

type Status = keyof typeof w.status;
export type Tone = 'good' | 'busy' | 'warn' | 'bad' | 'quiet';

const TONES: [Tone, Status[]][] = [
  ['good', ['done', 'verified', 'passed', 'ok', 'active']],
  ['busy', ['running', 'reviewing', 'reviewed', 'working', 'due', 'validated']],
  ['warn', ['waiting', 'interrupted', 'partial', 'unconfirmed', 'open', 'disputing', 'pending', 'review']],
  ['bad', ['failed', 'rejected', 'refused', 'blocked', 'quarantined', 'quarantine']],
];

export function toneOf(status: Status): Tone {
  return TONES.find(([, statuses]) => statuses.includes(status))?.[0] ?? 'quiet';
}

export function Badge({ status }: { status: Status }) {
  return <span class={`badge ${toneOf(status)}`}>{w.status[status]}</span>;
}

export function Card({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section class="card" aria-label={title}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

export function Problem({ error }: { error?: Error }) {
  return error ? (
    <p class="notice bad" role="alert">
      {error.message}
    </p>
  ) : null;
}

export function Empty({ title, hint }: { title: string; hint?: string }) {
  return (
    <div class="empty">
      <h2>{title}</h2>
      <p>{hint}</p>
    </div>
  );
}

export function List({ lines }: { lines: string[] }) {
  return (
    <ul>
      {lines.map((line) => (
        <li key={line}>{line}</li>
      ))}
    </ul>
  );
}

export interface Action {
  label: string;
  run(): Promise<unknown>;
  primary?: boolean;
}

/** While one is under way, none can be pressed. */
export function Actions({ actions }: { actions: Action[] }) {
  const { busy, error, run } = useAct();

  return (
    <>
      {actions.length > 0 && (
        <div class="actions">
          {actions.map((action) => (
            <button
              key={action.label}
              type="button"
              class={action.primary ? 'primary' : undefined}
              disabled={busy}
              onClick={() => run(action.run)}
            >
              {action.label}
            </button>
          ))}
        </div>
      )}
      <Problem error={error} />
    </>
  );
}

export function Files({ files }: { files: StoredFile[] }) {
  const actions = files.map((file) => ({
    label: `↓ ${file.name} · ${size(file.size)}`,
    run: () => download(file),
  }));
  return <Actions actions={actions} />;
}

interface FieldProps {
  prompt: string;
  label: string;
  send(text: string): Promise<unknown>;
  /** Leave the text in the box once it is sent. */
  keeps?: boolean;
  /** There is something to send even with no text. */
  ready?: boolean;
  /** Shown before the box. */
  children?: ComponentChildren;
}

/** Enter sends, unless it ends a word of an input method. What could not be sent stays in the box. */
export function Field({ prompt, label, send, keeps, ready, children }: FieldProps) {
  const [text, setText] = useState('');
  const { busy, error, run } = useAct();

  function submit(event: Event): void {
    event.preventDefault();
    if (busy || !(ready || text.trim())) return;

    run(async () => {
      await send(text.trim());
      if (!keeps) setText((now) => (now.startsWith(text) ? now.slice(text.length) : now));
    });
  }

  return (
    <>
      <Problem error={error} />
      <form class="field" onSubmit={submit}>
        {children}
        <textarea
          rows={1}
          value={text}
          placeholder={prompt}
          aria-label={prompt}
          onInput={(event) => setText(event.currentTarget.value)}
          onKeyDown={(event) => {
            // Safari has ended the composition by now, and shows it only by this code.
            const isComposing = event.isComposing || event.keyCode === 229;
            if (event.key === 'Enter' && !event.shiftKey && !isComposing) submit(event);
          }}
        />
        <button type="submit" class="primary" disabled={busy}>
          {label}
        </button>
      </form>
    </>
  );
}

interface TabsProps<T> {
  options: [value: T, label: string][];
  chosen: T;
  choose(value: T): void;
}

export function Tabs<T>({ options, chosen, choose }: TabsProps<T>) {
  return (
    <div class="tabs">
      {options.map(([value, label]) => (
        <button key={label} type="button" aria-pressed={value === chosen} onClick={() => choose(value)}>
          {label}
        </button>
      ))}
    </div>
  );
}

/** A search box, and whether some texts fit what it holds. */
export function useSearch() {
  const [words, setWords] = useState('');

  return {
    fits: (...texts: string[]) => texts.join(' ').toLowerCase().includes(words.trim().toLowerCase()),
    box: (
      <input
        type="search"
        placeholder={w.search}
        aria-label={w.search}
        onInput={(event) => setWords(event.currentTarget.value)}
      />
    ),
  };
}
