import type { Logger } from 'pino';
import type { Adapter } from '../contracts/adapter.ts';
import type { Config } from '../contracts/config.ts';
import { withApprovers } from '../contracts/github.ts';
import type { Language } from '../contracts/text.ts';
import type { Tool } from '../contracts/tool.ts';
import type { Table } from '../memory/knowledge.ts';
import { getBlob, putBlob } from '../store/blobs.ts';
import { bookmarksIn } from '../store/bookmarks.ts';
import type { Db } from '../store/schema.ts';
import { page } from '../tools/paging.ts';

/** A platform that is not configured is never loaded. */
export async function loadPlatforms(
  { feishu, slack, github, access }: Config,
  db: Db,
  log: Logger,
): Promise<Adapter[]> {
  const platforms: Adapter[] = [];

  if (feishu) platforms.push(await loadChatPlatform('feishu', { feishu }, log));
  if (slack) platforms.push(await loadChatPlatform('slack', { slack }, log));
  if (github && github.mode !== 'off') {
    const { GitHubAdapter } = await import('../../adapters/github/adapter.ts');
    platforms.push(
      new GitHubAdapter(withApprovers(github, access), bookmarksIn(db), log.child({ platform: 'github' })),
    );
  }
  return platforms;
}

export async function loadChatPlatform(
  platform: 'feishu' | 'slack',
  { feishu, slack }: Pick<Config, 'feishu' | 'slack'>,
  log: Logger,
): Promise<Adapter> {
  if (platform === 'feishu' && feishu) {
    const { FeishuAdapter } = await import('../../adapters/feishu/adapter.ts');
    return new FeishuAdapter(feishu, log.child({ platform }));
  }
  if (platform === 'slack' && slack) {
    const { SlackAdapter } = await import('../../adapters/slack/adapter.ts');
    return new SlackAdapter(slack, log.child({ platform }));
  }
  throw new Error(`${platform} is not configured`);
}

export function hasPlatform({ feishu, slack, github }: Config): boolean {
  return Boolean(feishu || slack || (github && github.mode !== 'off'));
}

export async function loadPlatformTools({ github }: Config): Promise<Tool[]> {
  if (!github) return [];

  const { githubTools } = await import('../../adapters/github/tools/tools.ts');
  return githubTools(github, page);
}

export async function loadTable({ feishu }: Config): Promise<Table | undefined> {
  if (!feishu?.bitable) return undefined;

  const { Bitable } = await import('../../adapters/feishu/bitable.ts');
  return { url: feishu.bitable.url, shelf: new Bitable(feishu, feishu.bitable) };
}

export async function loadLocal(language: Language, db: Db) {
  const { LocalAdapter } = await import('../../adapters/local/adapter.ts');
  return new LocalAdapter(language, { put: (bytes) => putBlob(db, bytes), get: (hash) => getBlob(db, hash) });
}
