// The frame: pairing, the navigation, and the page that the address names.

import { render } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Attention } from '../src/server/console/shapes.ts';
import { pair, Unpaired } from './gateway.ts';
import { type Live, useLive } from './hooks.ts';
import { AttentionPage } from './pages/attention.tsx';
import { ChartsPage } from './pages/charts.tsx';
import { ChatPage } from './pages/chat.tsx';
import { ExpertPage } from './pages/expert.tsx';
import { ExpertsPage } from './pages/experts.tsx';
import { PairingPage } from './pages/pairing.tsx';
import { TaskPage } from './pages/task.tsx';
import { TasksPage } from './pages/tasks.tsx';
import { switchLanguage, w } from './words.ts';

const PAGES = ['chat', 'attention', 'tasks', 'experts', 'charts'] as const;
type Page = (typeof PAGES)[number];

const ICONS: Record<Page, string> = {
  chat: 'M4 5h16v11H10l-4 4v-4H4z',
  attention: 'M5 17h14l-2-3v-4a5 5 0 0 0-10 0v4zM10 20h4',
  tasks: 'M4 7l2 2 3-4M4 16l2 2 3-4M13 7h7M13 16h7',
  experts: 'M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8M4 20c1-6 15-6 16 0',
  charts: 'M5 20v-7M12 20V4M19 20V9',
};

/** A pairing link's key is kept, and taken out of the address bar. */
function readAddress(): { page: Page; id?: string } {
  if (pair(location.hash)) {
    history.replaceState(null, '', '#/chat');
    dispatchEvent(new Event('changed'));
  }

  const [, name, id] = location.hash.split('/');
  return { page: PAGES.find((page) => page === name) ?? 'chat', id };
}

function Console() {
  const [{ page, id }, setAddress] = useState(readAddress);
  const attention = useLive<Attention>('/attention');
  const waiting = attention.data ? attention.data.needs.length + attention.data.undelivered.length : 0;

  useEffect(() => addEventListener('hashchange', () => setAddress(readAddress())), []);
  useEffect(() => {
    document.title = `${waiting > 0 ? `(${waiting}) ` : ''}${w.pages[page]} · SkillMoE`;
  }, [page, waiting]);

  if (attention.error instanceof Unpaired) return <PairingPage />;

  return (
    <div class="frame">
      <header class="brand">
        <img src="/console/assets/icon.svg" alt="" />
        SkillMoE
      </header>
      <nav>
        {PAGES.map((each) => (
          <a key={each} href={`#/${each}`} aria-current={each === page ? 'page' : undefined}>
            <svg viewBox="0 0 24 24" aria-hidden="true">
              <path d={ICONS[each]} />
            </svg>
            {w.pages[each]}
            {each === 'attention' && waiting > 0 && <b>{waiting}</b>}
          </a>
        ))}
      </nav>
      <button type="button" class="language" onClick={switchLanguage}>
        {w.otherLanguage}
      </button>
      <main key={`${page}/${id}`}>{contentOf(page, id, attention)}</main>
    </div>
  );
}

function contentOf(page: Page, id: string | undefined, attention: Live<Attention>) {
  switch (page) {
    case 'chat':
      return <ChatPage />;
    case 'attention':
      return <AttentionPage {...attention} />;
    case 'tasks':
      return id && /^[1-9]\d{0,8}$/.test(id) ? <TaskPage id={id} /> : <TasksPage />;
    case 'experts':
      return id ? <ExpertPage id={id} /> : <ExpertsPage />;
    case 'charts':
      return <ChartsPage />;
  }
}

document.documentElement.lang = w.language;
render(<Console />, document.body);
