import { pair } from '../gateway.ts';
import { Field } from '../parts/basics.tsx';
import { w } from '../words.ts';

export function PairingPage() {
  async function send(link: string): Promise<void> {
    if (!pair(link)) throw new Error(w.pairing.wrong);
    location.reload();
  }

  return (
    <main class="pairing">
      <img src="/console/assets/icon.svg" alt="" />
      <h1>{w.pairing.title}</h1>
      <p>{w.pairing.how}</p>
      <pre>skillmoe console</pre>
      <Field prompt={w.pairing.link} label={w.pairing.pair} send={send} />
    </main>
  );
}
