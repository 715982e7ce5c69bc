// Puts a task's images into the prompt. They are read for each call, so that the transcript stays small.

import { readFile, stat } from 'node:fs/promises';
import type { ImagePart, ModelMessage, TextPart } from 'ai';
import { imagePart, LARGEST_IMAGE_BYTES } from '../models/images.ts';
import { textIn } from '../models/messages.ts';
import { confine } from '../tools/confine.ts';

const MOST_IMAGES = 5;
const IMAGE_NAME = /\.(png|jpe?g|gif|webp|heic|heif|avif|bmp|tiff?)$/i;

/** `run` begins with the brief, whose inputs these are. The newest images are the ones that are shown. */
export async function showImages(run: ModelMessage[], inputs: string[], workspace: string) {
  const shown = [...run];
  const unshown: string[] = [];
  const seen = new Set<string>();
  let room = MOST_IMAGES;

  for (const [index, message] of [...run.entries()].reverse()) {
    if (message.role !== 'user') continue;

    const text = textIn(message);
    const parts: (TextPart | ImagePart)[] = [];

    for (const name of [...(index === 0 ? inputs : []), ...attachedIn(text)]) {
      const found = seen.has(name) ? undefined : await readImage(workspace, name);
      seen.add(name);
      if (!found) continue;

      if (found !== 'unfit' && room-- > 0) {
        parts.push({ type: 'text', text: `[${name}]` }, found);
      } else {
        parts.push({ type: 'text', text: `[${name} cannot be shown to you. Do not describe it.]` });
        unshown.push(name);
      }
    }
    if (parts.length > 0) shown[index] = { role: 'user', content: [{ type: 'text', text }, ...parts] };
  }
  return { shown, unshown };
}

function attachedIn(text: string): string[] {
  return [...text.matchAll(/^\[attached: (.+)\]$/gm)].flatMap(([, name]) => name ?? []);
}

/** Undefined for an input that is no image: it may as well be a document, a link or a sentence. */
async function readImage(workspace: string, name: string): Promise<ImagePart | 'unfit' | undefined> {
  try {
    const path = await confine(workspace, name);
    const file = await stat(path);
    if (!file.isFile()) return undefined;

    const image = file.size <= LARGEST_IMAGE_BYTES ? imagePart(await readFile(path)) : undefined;
    return image ?? (IMAGE_NAME.test(name) ? 'unfit' : undefined);
  } catch {
    return undefined;
  }
}
