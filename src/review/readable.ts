import { decodeText } from '../config/decode.ts';

/** The text of a delivered or attached file, or undefined where it has none that can be read. */
export async function readable(_name: string, bytes: Buffer, _signal: AbortSignal) {
  try {
    return decodeText(bytes);
  } catch {
    return undefined;
  }
}
