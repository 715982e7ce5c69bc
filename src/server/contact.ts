// How the command line finds the process that holds the home's lock. Only the home's owner can read the file.

import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { z } from 'zod';

const contactSchema = z.object({
  url: z.string(),
  token: z.string(),
  pid: z.number(),
  /** It runs only for as long as one command does, and makes way for `skillmoe start`. */
  temporary: z.boolean(),
});

export type Contact = z.infer<typeof contactSchema>;

export function writeContact(file: string, contact: Contact): void {
  writeFileSync(`${file}.new`, JSON.stringify(contact), { mode: 0o600 });
  renameSync(`${file}.new`, file);
}

export function readContact(file: string): Contact | undefined {
  try {
    return contactSchema.parse(JSON.parse(readFileSync(file, 'utf8')));
  } catch {
    return undefined;
  }
}

export function removeContact(file: string): void {
  rmSync(file, { force: true });
}
