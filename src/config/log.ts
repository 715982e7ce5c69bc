import { destination, type Logger, pino, stdTimeFunctions } from 'pino';
import type { Config } from '../contracts/config.ts';
import { redactor } from './secrets.ts';

const STANDARD_ERROR = 2;

/** JSON lines with no secret in them, on standard error or in a file. */
export function createLog(config: Config, file?: string): Logger {
  return pino(
    {
      level: config.log,
      base: undefined,
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
      // An SDK's error carries its whole request, headers included; the stack is all that a log needs.
      serializers: { err: (error) => (error instanceof Error ? error.stack : error) },
      hooks: { streamWrite: redactor(config) },
    },
    destination({ dest: file ?? STANDARD_ERROR, sync: true }),
  );
}
