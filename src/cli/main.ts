// Runs the command line, and turns what goes wrong into a message and an exit status.

import { CommanderError } from 'commander';
import { InputError } from '../config/yaml.ts';
import { Refusal } from '../outbox/wording.ts';
import { EXIT, Failure } from './output.ts';
import { buildProgram } from './program.ts';
import { forShell } from './shell-words.ts';

// A reader that has seen enough, such as `head`, is no error.
process.stdout.on('error', () => process.exit());

try {
  await buildProgram().parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : EXIT.wrongCall;
  } else {
    const explained = error instanceof Failure || error instanceof InputError || error instanceof Refusal;
    console.error(
      explained || (error instanceof Error && 'syscall' in error) ? forShell(error.message) : error,
    );
    process.exitCode = EXIT.failed;
  }
}

// An SDK's timers and idle sockets would keep the process alive.
process.stdout.write('', () => process.stderr.write('', () => process.exit()));
