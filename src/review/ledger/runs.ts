// Reads what a test runner, a build or a linter was asked to do, and what it printed.

import { anyOf } from '../../contracts/text.ts';
import { found, pattern, words } from '../text/prose.ts';
import { stepsOf } from './calls.ts';

export interface RunKind {
  /** How a report speaks of it. */
  subject: RegExp;
  /** A step of a command line that runs it. */
  step: RegExp;
}

const RUNNER =
  /^(npm|pnpm|yarn|bun|make|just|cargo|go|deno|dotnet|mix|swift|mvn|\S*gradlew?)( -\S+)*( run)? /;
const SCRIPT = /^((node|python3?|bash|sh|ruby|tsx) (?!-)|\.{0,2}\/)\S*/;
/** These read the code and run none of it. */
const STATIC_CHECK = /(cargo|deno) check|.*\b(type|format|fmt|lint|spell)[-_:]?check/;

export const TESTS: RunKind = {
  subject: words('tests? specs? suite ci pytest vitest jest 测试(?!环境|服|机|数据|账号) 单测 用例'),
  step: anyOf(
    pattern`^(?!${STATIC_CHECK})${RUNNER}\S*(test|check|verify|\bt\b|\bci\b)`,
    /^(\S+ (run|exec|-m) )?\S*(pytest|vitest|jest|mocha|unittest|rspec|phpunit|tox|ctest|bats)\b/,
    /^node .*--test\b/,
    pattern`^(?!${STATIC_CHECK})${SCRIPT}(test|spec|check)`,
  ),
};

export const RUN_KINDS: RunKind[] = [
  TESTS,
  {
    subject: words('builds? built compil(es|ed|ation) 构建 编译 打包'),
    step: anyOf(
      pattern`${RUNNER}\S*(build|compile|package)`,
      /^(hugo|make|tsc|gcc|g\+\+|javac|vite|webpack)\b/,
      /\bbuild\b/,
    ),
  },
  {
    subject: words('lint(er|ing)? type[-_]?check(s|ing)? eslint tsc 类型检查 代码检查'),
    step: anyOf(
      pattern`${RUNNER}\S*(lint|check|clippy|vet)`,
      pattern`${SCRIPT}(lint|type-?check)`,
      /\b(eslint|biome|ruff|flake8|mypy|pyright|tsc|shellcheck)\b/,
    ),
  },
];

const FAILURE = anyOf(
  /(?<![\w.])[1-9]\d* (tests? )?(failed|failing|failures?|errors?)\b/,
  /\b(fail|failed|failures|errors)[:=]? ?[1-9]\d*\b(?! passed)/,
  /(^|\n)\s*(not ok\b|(--- )?FAIL(ED)?\b(?![:=]? ?0)|npm (ERR!|error)|Error: )/,
  /AssertionError|error TS\d|command not found|build failed/,
  /[1-9]\d* ?[个项]?(测试|用例)?失败/,
);
const NOTHING_RAN = anyOf(
  /no tests? (files? )?(found|ran|specified|to run)/,
  /\b(ran|collected) 0 (tests|items)/,
  /[#ℹ] tests 0\b/,
  /(?<![\d.])0 pass(ed|ing)/,
);
const SUCCESS = anyOf(/\bpass(ed|ing)?\b/, /(^|\n)ok\b/, /\bsuccess/, /\bbuilt in\b/, /通过/);
const PASSED =
  /(?<![\w.])\d+(?= (tests? )?pass(ed|ing))|(?<=\b(pass|passed:|ran|tests run:) )\d+|\d+(?= examples)/;

export const showsFailure = (output: string) => FAILURE.test(output);
export const showsSuccess = (output: string) => SUCCESS.test(output) && !showsFailure(output);
export const passCounts = (output: string) => found(output, PASSED).map(Number);
export const ranNothing = (output: string) => NOTHING_RAN.test(output) && !passCounts(output).some(Boolean);

/** The step of a command line that runs this kind of thing, without its redirections. */
export function stepOf(command: string, { step }: RunKind): string | undefined {
  const runs = (each: string) =>
    step.test(each) && !/^(echo|printf|cat|ls|grep)\b|--(help|version|collect-only)/.test(each);
  return stepsOf(command)
    .find(runs)
    ?.replace(/ \d?>.*/, '');
}

/** What follows the step, if that decides the exit code in its place. */
export function maskOf(command: string, step: string): string | undefined {
  const rest = command.slice(command.indexOf(step) + step.length).trim();
  const piped = /\|/.test(rest) && !/pipefail/.test(command);
  return piped || /\|\||[;\n]\s*\S/.test(rest) ? rest : undefined;
}
