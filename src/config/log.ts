import { destination, type Logger, pino, stdTimeFunctions } from 'pino';
import type { Config } from '../contracts/config.ts';
import { readable } from './readable-log.ts';
import { redactor } from './secrets.ts';

const STANDARD_ERROR = 2;

/** Lines with no secret in them, on standard error or in a file. They are JSON, unless a terminal shows them. */
export function createLog(config: Config, file?: string): Logger {
  const redact = redactor(config);
  const inTerminal = !file && process.stderr.isTTY;

  return pino(
    {
      level: config.log,
      base: undefined,
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
      // An SDK's error carries its whole request, headers included; the stack is all that a log needs.
      serializers: { err: (error) => (error instanceof Error ? error.stack : error) },
      hooks: { streamWrite: inTerminal ? (line) => readable(redact(line), !process.env.NO_COLOR) : redact },
    },
    destination({ dest: file ?? STANDARD_ERROR, sync: true }),
  );
}
