// Turns an expert's list of executors into the one that a run is given.

import { secretsFor } from '../config/secrets.ts';
import { ANY_AGENT } from '../contracts/agents.ts';
import type { Config } from '../contracts/config.ts';
import type { Fitness } from '../contracts/crew.ts';
import type { Executor, Site } from '../contracts/executor.ts';
import type { ExecutorChoice } from '../contracts/expert.ts';
import { todayIn } from '../contracts/text.ts';
import type { Meter } from '../models/meter.ts';
import type { Models } from '../models/models.ts';
import type { Spender } from '../models/usage.ts';
import { bilingual, type Phrase, Refusal } from '../outbox/wording.ts';
import type { Version } from '../roster/version.ts';
import { findProgram } from '../tools/program.ts';
import type { Sandbox } from '../tools/sandbox.ts';
import { type Agent, agentOf, obstacleTo } from './acp/agent.ts';
import { CommandExecutor } from './command.ts';
import { type Candidate, Fallback } from './fallback.ts';
import { ModelLoop } from './model-loop.ts';

/** One entry of an expert's list, as it stands on this gateway. */
type Option = Pick<Candidate, 'id' | 'title'> & { agent?: Agent } & (
    | { obstacle: Phrase }
    | { obstacle?: undefined; make(spender: Spender): Executor }
  );

export class Executors {
  constructor(
    private readonly models: Models,
    private readonly meter: Meter,
    private readonly sandbox: Sandbox,
    private readonly config: Pick<Config, 'timezone' | 'secrets' | 'agents'>,
    private readonly expertNamed: (id: string) => Version | undefined,
  ) {}

  /** Why the expert cannot work on this gateway, if it cannot. A team needs what those who play its roles need. */
  obstacle(expert: Version, ownObstacle = (one: Version) => this.ownObstacle(one)): Phrase | undefined {
    const { roles } = expert.card;
    if (!roles?.length) return ownObstacle(expert);

    // One who is missing, or is a team again, is found out when the plan begins.
    const players = roles.flatMap((role) => {
      if (!role.expert) return expert;
      const player = this.expertNamed(role.expert);
      return player && !player.card.roles ? player : [];
    });
    return players.map((player) => ownObstacle(player)).find(Boolean);
  }

  fitness(expert: Version): Fitness {
    const obstacle = this.ownObstacle(expert);
    const rank = obstacle ? 0 : this.optionsOf(expert).findIndex((option) => !option.obstacle);
    return { rank, usesAgent: this.usesAgent(expert), obstacle: obstacle && bilingual(obstacle) };
  }

  private ownObstacle(expert: Version): Phrase | undefined {
    const options = this.optionsOf(expert);
    const first = options.find(({ obstacle }) => !obstacle);
    if (!first) return options[0]?.obstacle ?? ((w) => w.agent.noneConfigured);

    // A bundled expert is still of use with its shell refused.
    const needsShell = first.id === 'model' && expert.card.permissions.shell;
    return needsShell ? this.sandbox.obstacle(expert.bundled) : undefined;
  }

  /** Its runs may start a coding agent, which takes so much memory that they have a limit of their own. */
  usesAgent(expert: Version): boolean {
    return this.optionsOf(expert).some(({ agent, obstacle }) => agent && !obstacle);
  }

  /** Starts each of the expert's agents in turn, and gives the first reason why one does not start. */
  async tryAgents(expert: Version, site: Site): Promise<Phrase | undefined> {
    for (const { agent, obstacle } of this.optionsOf(expert)) {
      if (!agent) continue;

      const { tryStart } = await import('./acp/connect.ts');
      const problem = obstacle ?? (await tryStart(agent, site, this.sandbox));
      if (problem) return problem;
    }
    return expert.card.executor.includes('model') ? undefined : this.obstacle(expert);
  }

  for(expert: Version, spender: Spender): Executor {
    const options = this.optionsOf(expert);
    if (options.every(({ obstacle }) => obstacle)) throw new Refusal((w) => this.obstacle(expert)?.(w) ?? '');

    const [only, ...others] = options;
    if (only && !only.obstacle && others.length === 0) return only.make(spender);

    return new Fallback(
      options.map((option) => (option.obstacle ? option : { ...option, executor: option.make(spender) })),
    );
  }

  private optionsOf(expert: Version): Option[] {
    return expert.card.executor
      .flatMap((choice) => this.optionOf(choice, expert) ?? [])
      .filter(({ id }, at, all) => at === all.findIndex((other) => other.id === id));
  }

  private optionOf(choice: ExecutorChoice, expert: Version): Option | undefined {
    if (choice === 'model') return this.modelLoop(expert);
    if ('command' in choice) return this.command(choice.command, expert);

    const agent = agentOf(choice.acp, this.config.agents);
    if (agent) return this.agent(agent, expert);

    const name = String(choice.acp);
    if (name === ANY_AGENT) return undefined;
    return { id: `acp ${name}`, title: () => name, obstacle: (w) => w.agent.notConfigured(name) };
  }

  private modelLoop({ card, models: groups }: Version): Option {
    const option: Pick<Option, 'id' | 'title'> = { id: 'model', title: (w) => w.agent.modelLoop };
    if (!this.models.available(groups))
      return { ...option, obstacle: (w) => w.model.neededBy(card.title[w.language]) };

    const make = (spender: Spender) =>
      new ModelLoop(
        (prompt, signal) => this.models.ask({ ...prompt, ...spender, purpose: 'run', groups, signal }),
        todayIn(this.config.timezone),
      );
    return { ...option, make };
  }

  private command(argv: [string, ...string[]], { card, bundled }: Version): Option {
    const { permissions } = card;
    const [program] = argv;
    const option = { id: `command ${argv.join(' ')}`, title: () => argv.join(' ') };

    // Once it has been tried, a program with grants is taken to have used them, and nothing could take over.
    const isMissing = card.executor.length > 1 && !program.startsWith('./') && !findProgram(program);
    if (isMissing) return { ...option, obstacle: (w) => w.agent.notInstalled(program) };

    const obstacle = this.sandbox.obstacle(bundled);
    if (obstacle) return { ...option, obstacle };

    const launch = this.sandbox.launcher(
      { ...permissions, readOnlyNetwork: permissions.adviceOnly },
      bundled,
    );
    const env = secretsFor(permissions, this.config.secrets);
    return { ...option, make: () => new CommandExecutor(argv, (run) => launch({ ...run, env })) };
  }

  private agent(agent: Agent, { card }: Version): Option {
    const { sandbox, meter, config } = this;
    const option = { id: `acp ${agent.id}`, title: () => agent.title, agent };

    const obstacle = obstacleTo(agent, card, sandbox);
    if (obstacle) return { ...option, obstacle };

    // A gateway with no agent never loads the two protocols' libraries.
    const make = (spender: Spender): Executor => ({
      async run(assignment) {
        const { AgentExecutor } = await import('./acp/executor.ts');
        return new AgentExecutor(agent, sandbox, meter, spender, todayIn(config.timezone)).run(assignment);
      },
    });
    return { ...option, make };
  }
}
