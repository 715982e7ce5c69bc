import { statSync } from 'node:fs';
import { type Check, ok, warn } from './check.ts';

const OTHERS_READ = 0o044;

/** A configuration with a mistake never gets this far. */
export const checkConfig: Check = async ({ home, w }) => {
  const mode = statSync(home.env, { throwIfNoEntry: false })?.mode ?? 0;
  return [
    ok(w.doctor.config.ok(home.root)),
    ...(mode & OTHERS_READ ? [warn(w.doctor.config.exposed(home.env))] : []),
  ];
};
