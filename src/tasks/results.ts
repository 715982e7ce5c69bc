import type { Report } from '../contracts/report.ts';
import type { ResultFile } from '../review/files.ts';
import { putBlob } from '../store/blobs.ts';
import type { Tx } from '../store/schema.ts';
import { addFiles } from './inputs.ts';
import { isVeryLong, WHOLE_RESULT } from './opening.ts';
import type { Run } from './runs.ts';

/** Stores the files that go with a result. A very long text is one of them. */
export async function storeFiles(tx: Tx, run: Run, { text }: Report, files: ResultFile[]): Promise<void> {
  const whole = isVeryLong(text) ? [{ name: WHOLE_RESULT, bytes: Buffer.from(text) }] : [];

  for (const { name, bytes } of [...whole, ...files]) {
    await addFiles(tx, run, 'result', [{ name, hash: await putBlob(tx, bytes), size: bytes.length }]);
  }
}
