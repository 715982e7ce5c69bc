import { textOf } from '../tools/documents.ts';

/** The text of a delivered or attached file, or undefined where it has none that can be read. */
export function readable(name: string, bytes: Buffer, signal: AbortSignal): Promise<string | undefined> {
  return textOf(name, bytes, signal).catch(() => void signal.throwIfAborted());
}
