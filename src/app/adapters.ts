import type { Logger } from 'pino';
import type { Adapter } from '../contracts/adapter.ts';
import type { Config } from '../contracts/config.ts';
import type { Language } from '../contracts/text.ts';

/** A platform that is not configured is never loaded. */
export async function loadPlatforms({ feishu, slack }: Config, log: Logger): Promise<Adapter[]> {
  const platforms: Adapter[] = [];

  if (feishu) {
    const { FeishuAdapter } = await import('../../adapters/feishu/adapter.ts');
    platforms.push(new FeishuAdapter(feishu, log.child({ platform: 'feishu' })));
  }
  if (slack) {
    const { SlackAdapter } = await import('../../adapters/slack/adapter.ts');
    platforms.push(new SlackAdapter(slack, log.child({ platform: 'slack' })));
  }
  return platforms;
}

export async function loadLocal(language: Language): Promise<Adapter> {
  const { LocalAdapter } = await import('../../adapters/local/adapter.ts');
  return new LocalAdapter(language);
}
