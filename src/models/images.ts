import type { ImagePart, ModelMessage } from 'ai';
import { MEGABYTE } from '../contracts/units.ts';

/** The formats that every provider takes, by how their files begin. */
const SIGNATURES: [mediaType: string, beginning: RegExp][] = [
  ['image/png', /^\x89PNG/],
  ['image/jpeg', /^\xff\xd8\xff/],
  ['image/gif', /^GIF8/],
  ['image/webp', /^RIFF.{4}WEBP/s],
];

/** The strictest provider takes 5 MB once it is in base64. */
export const LARGEST_IMAGE_BYTES = 3.75 * MEGABYTE;

/** A file as part of a prompt, if it is an image that a model can be shown. */
export function imagePart(bytes: Uint8Array): ImagePart | undefined {
  const beginning = Buffer.from(bytes.subarray(0, 12)).toString('latin1');
  const mediaType = SIGNATURES.find(([, pattern]) => pattern.test(beginning))?.[0];

  return mediaType && bytes.length <= LARGEST_IMAGE_BYTES
    ? { type: 'image', image: bytes, mediaType }
    : undefined;
}

const UNSEEN =
  '[An image is attached here, but you cannot see it. Do not describe it or guess what it shows.]';

export function hasImage({ role, content }: ModelMessage): boolean {
  return role === 'user' && typeof content !== 'string' && content.some(({ type }) => type === 'image');
}

/** A model that is not told of the gap describes a picture that it never got. */
export function withoutImages(message: ModelMessage): ModelMessage {
  if (message.role !== 'user' || typeof message.content === 'string') return message;
  return {
    ...message,
    content: message.content.map((part) => (part.type === 'text' ? part.text : UNSEEN)).join('\n'),
  };
}
