// One entry of a model group: its health, what is known of its ways, and a call to it with all its retries.

import type { ModelConfig } from '../contracts/config.ts';
import { type Cooling, cool, quickRetry } from './cooling.ts';
import { diagnose, Fault } from './faults.ts';
import { hasImage, withoutImages } from './images.ts';
import { part, preview } from './markup.ts';
import { noted, said } from './messages.ts';
import type { Completion, Prompt, Reply } from './provider.ts';
import { learn, type Quirks, shape } from './quirks.ts';
import { readReply } from './reply.ts';

export interface Clock {
  now(): number;
  sleep(ms: number, signal: AbortSignal): Promise<unknown>;
}

interface Attempt {
  prompt: Prompt;
  /** The prompt's images are replaced with notes. */
  blind: boolean;
  /** No other model can take over. */
  alone: boolean;
  silenceMs: number;
  signal: AbortSignal;
  show?(text: string): void;
  /** Told of every reply, since one that is thrown away is paid for too. */
  spent(reply: Reply): Promise<void>;
}

const MOST_LESSONS = 10;

export class Entry {
  cooling?: Cooling;
  /** Undefined until the configuration or a refusal says. */
  sees?: boolean;
  private quirks: Quirks = {};
  /** Whether its replies begin with reasoning that has no opening tag. Undefined until the first of them. */
  private thinksUnopened?: boolean;

  constructor(
    readonly config: ModelConfig,
    private readonly clock: Clock,
  ) {
    this.sees = config.vision;
    if (config.provider === 'anthropic') this.thinksUnopened = false;
  }

  get coolingMs(): number {
    return Math.max(0, (this.cooling?.until ?? 0) - this.clock.now());
  }

  /** Rejects only when the signal aborts. */
  async ask(attempt: Attempt): Promise<Completion | Fault> {
    const answer = await this.persist(attempt);

    if (answer instanceof Fault) {
      this.cooling = cool(this.cooling, answer, this.clock.now());
      if (answer.kind === 'blind' && attempt.prompt.messages.some(hasImage)) this.sees ??= false;
    } else this.cooling = undefined;
    return answer;
  }

  private async persist(attempt: Attempt): Promise<Completion | Fault> {
    const { blind, alone, signal } = attempt;
    const { system, messages, tools = [], effort } = attempt.prompt;
    const author = `${this.config.provider}/${this.config.model}`;
    const prompt = { system, tools, effort, messages: blind ? messages.map(withoutImages) : messages };

    const used = { retries: 0, lessons: 0, corrections: 0 };
    let learnt: Quirks = {};
    let advice: Prompt['messages'] = [];

    for (;;) {
      const quirks = { ...this.quirks, ...learnt };
      const reply = await this.send(shape(prompt, author, quirks, advice), attempt);

      if (reply instanceof Fault) {
        const lesson = learn(reply, prompt, author, quirks);
        if (lesson && used.lessons++ < MOST_LESSONS) {
          learnt = { ...learnt, ...lesson };
          continue;
        }

        const pause = quickRetry(reply, used.retries++, alone);
        if (pause === undefined) return reply;
        await this.clock.sleep(pause, signal).catch(() => signal.throwIfAborted());
        continue;
      }

      // A lesson is kept only once it has worked, so that a misread error harms no later call.
      this.quirks = { ...this.quirks, ...learnt };
      await attempt.spent(reply);

      const answer = readReply(reply, tools);
      if ('message' in answer) {
        this.thinksUnopened ||= part(reply.text, true).thought === 'unopened';
        attempt.show?.(answer.text);
        return { ...answer, message: noted(answer.message, { author, blind }), ...(blind && { blind }) };
      }

      attempt.show?.('');
      if (used.corrections++ >= answer.retries) return new Fault('unusable', answer.problem);
      advice = [said(answer.advice)];
    }
  }

  private async send(prompt: Prompt, { silenceMs, signal, show }: Attempt): Promise<Reply | Fault> {
    const { complete } = await import('./provider.ts');
    const onText =
      show &&
      ((text: string, reasoned: boolean) => show(preview(text, reasoned || this.thinksUnopened === false)));

    return complete(this.config, prompt, { silenceMs, signal, onText }).catch((error) => {
      signal.throwIfAborted();
      show?.('');
      return diagnose(error, this.clock.now());
    });
  }
}
