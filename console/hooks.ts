import { useEffect, useState } from 'preact/hooks';
import { call } from './gateway.ts';

export interface Live<T> {
  data?: T;
  error?: Error;
}

const asError = (thrown: unknown) => (thrown instanceof Error ? thrown : new Error(String(thrown)));

/** A view, read again and again while the tab is in sight. The last answer stays through an outage. */
export function useLive<T>(path: string, everyMs = 1000): Live<T> {
  const [live, setLive] = useState<Live<T>>({});

  useEffect(() => {
    const ending = new AbortController();
    let timer: ReturnType<typeof setTimeout> | undefined;
    let latest = 0;
    let shown: string | undefined;

    async function read(): Promise<void> {
      clearTimeout(timer);
      const turn = ++latest;
      const answer = await call(`/views${path}`)
        .then((response) => response.text())
        .catch(asError);
      if (turn !== latest || ending.signal.aborted) return;

      if (answer instanceof Error) setLive(({ data }) => ({ data, error: answer }));
      else if (answer !== shown) setLive({ data: JSON.parse(answer) });

      shown = answer instanceof Error ? undefined : answer;
      if (!document.hidden) timer = setTimeout(read, everyMs);
    }

    for (const event of ['changed', 'visibilitychange']) addEventListener(event, read, ending);
    void read();

    return () => {
      ending.abort();
      clearTimeout(timer);
    };
  }, [path, everyMs]);

  return live;
}

/** What a person sets going: whether it is under way, and why it failed. */
export function useAct() {
  const [state, setState] = useState<{ busy: boolean; error?: Error }>({ busy: false });

  function run(work: () => Promise<unknown>): void {
    setState({ busy: true });
    work().then(
      () => setState({ busy: false }),
      (thrown) => setState({ busy: false, error: asError(thrown) }),
    );
  }
  return { ...state, run };
}
