import { secretsFor } from '../config/secrets.ts';
import type { Config } from '../contracts/config.ts';
import type { Executor } from '../contracts/executor.ts';
import type { ExecutorChoice } from '../contracts/expert.ts';
import { todayIn } from '../contracts/text.ts';
import type { Models } from '../models/models.ts';
import type { Spender } from '../models/usage.ts';
import { type Phrase, Refusal } from '../outbox/wording.ts';
import type { Version } from '../roster/version.ts';
import type { Sandbox } from '../tools/sandbox.ts';
import { CommandExecutor } from './command.ts';
import { ModelLoop } from './model-loop.ts';

export class Executors {
  constructor(
    private readonly models: Models,
    private readonly sandbox: Sandbox,
    private readonly config: Pick<Config, 'timezone' | 'secrets'>,
  ) {}

  /** Why the expert cannot work on this gateway, if it cannot. */
  obstacle(expert: Version): Phrase | undefined {
    const { title, executor, permissions } = expert.card;
    const choice = this.choose(expert);
    // A bundled expert is still of use with its shell refused.
    if (choice)
      return choice === 'model' && permissions.shell ? this.sandbox.obstacle(expert.bundled) : undefined;

    if (executor.includes('model')) return (w) => w.model.neededBy(title[w.language]);
    if (executor.some((other) => other !== 'model' && 'command' in other)) return this.sandbox.obstacle();
    return (w) => w.failure.noExecutor(title[w.language]);
  }

  /** Its runs start a coding agent, which takes so much memory that they have a limit of their own. */
  usesAgent({ card }: Version): boolean {
    return card.executor.some((choice) => choice !== 'model' && 'acp' in choice);
  }

  /** The first executor in the expert's list that this gateway can run. */
  for(expert: Version, spender: Spender): Executor {
    const choice = this.choose(expert);
    if (!choice) throw new Refusal((w) => this.obstacle(expert)?.(w) ?? '');
    if (choice !== 'model') {
      const { permissions } = expert.card;
      const launch = this.sandbox.launcher(
        { ...permissions, readOnlyNetwork: permissions.adviceOnly },
        expert.bundled,
      );
      const env = secretsFor(permissions, this.config.secrets);
      return new CommandExecutor(choice.command, (program) => launch({ ...program, env }));
    }

    return new ModelLoop(
      (prompt, signal) =>
        this.models.ask({ ...prompt, ...spender, purpose: 'run', groups: expert.models, signal }),
      todayIn(this.config.timezone),
    );
  }

  private choose({ card, models, bundled }: Version) {
    return card.executor.find((choice): choice is Exclude<ExecutorChoice, { acp: unknown }> =>
      choice === 'model'
        ? this.models.available(models)
        : 'command' in choice && !this.sandbox.obstacle(bundled),
    );
  }
}
