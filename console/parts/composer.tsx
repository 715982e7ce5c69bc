// The chat's box, with the files that will go with the message. They are picked, pasted or dropped.

import { useRef, useState } from 'preact/hooks';
import type { GivenFile } from '../../src/contracts/adapter.ts';
import { upload } from '../gateway.ts';
import { w } from '../words.ts';
import { Actions, Field } from './basics.tsx';

export type Say = (text: string, files?: GivenFile[]) => Promise<void>;

export function Composer({ say }: { say: Say }) {
  const [files, setFiles] = useState<File[]>([]);
  const picker = useRef<HTMLInputElement>(null);

  const remove = (gone: File[]) => setFiles((now) => now.filter((file) => !gone.includes(file)));

  function add(event: Event, given: FileList | null | undefined): void {
    const more = [...(given ?? [])];
    if (more.length === 0) return;

    event.preventDefault();
    setFiles((now) => [...now, ...more]);
  }

  async function send(text: string): Promise<void> {
    await say(text, await Promise.all(files.map(upload)));
    remove(files);
  }

  return (
    <section
      class="composer"
      aria-label={w.chat.message}
      onPaste={(event) => event.clipboardData?.getData('text') || add(event, event.clipboardData?.files)}
      onDrop={(event) => add(event, event.dataTransfer?.files)}
      onDragOver={(event) => event.preventDefault()}
    >
      <Actions
        actions={files.map((file) => ({ label: `${file.name} ✕`, run: async () => remove([file]) }))}
      />
      <Field prompt={w.chat.prompt} label={w.send} send={send} ready={files.length > 0}>
        <button
          type="button"
          title={w.chat.attach}
          aria-label={w.chat.attach}
          onClick={() => picker.current?.click()}
        >
          ＋
        </button>
      </Field>
      <input
        type="file"
        multiple
        hidden
        ref={picker}
        onChange={(event) => {
          add(event, event.currentTarget.files);
          event.currentTarget.value = '';
        }}
      />
    </section>
  );
}
