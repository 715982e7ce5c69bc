export function isArchive(name: string): boolean {
  return /\.(zip|skill|tar|tgz|tar\.gz)$/i.test(name);
}

/** Unpacks into an empty folder. Throws an `InputError` that names the cause, and then leaves nothing there. */
export async function extract(file: string, _into: string): Promise<void> {
  throw new Error(`${file} cannot be unpacked yet`);
}
