// Hands a program its extra variables through a pipe, descriptor 4. On a command line anyone could read them, and
// in the first environment a variable such as LD_PRELOAD would act on the wrapper shell, outside the sandbox.

const NAME = /^[A-Za-z_]\w*$/;

/** The watchdog finds a program's strays by this one. */
const RESERVED = 'SKILLMOE_PROGRAM';

const EXPORT_THEN_RUN = ['/bin/sh', '-c', 'eval "$(cat <&4)"; exec "$@" 4<&-', 'sh'];

/** What goes before the program on the command line, and what to write to the pipe. */
export function withVariables(
  within: string[],
  env: Record<string, string>,
): { prefix: string[]; variables?: string } {
  const entries = Object.entries(env);
  if (entries.length === 0) return { prefix: within };

  for (const [name, value] of entries) {
    // A zero byte would end the value, and bubblewrap would take the rest for options.
    if (!NAME.test(name) || name === RESERVED || value.includes('\0')) {
      throw new Error(`The variable ${JSON.stringify(name)} cannot be given to a program.`);
    }
  }

  const [bwrap, ...options] = within;
  if (bwrap) {
    const variables = entries.map(([name, value]) => `--setenv\0${name}\0${value}\0`).join('');
    return { prefix: [bwrap, '--args', '4', ...options], variables };
  }

  const exports = entries.map(([name, value]) => `export ${name}='${value.replaceAll("'", "'\\''")}'`);
  return { prefix: EXPORT_THEN_RUN, variables: exports.join('\n') };
}
