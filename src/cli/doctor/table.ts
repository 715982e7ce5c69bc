import { checkAccess } from './access.ts';
import type { Check } from './check.ts';
import { checkConfig } from './config.ts';
import { checkExperts } from './experts.ts';
import { checkGateway } from './gateway.ts';
import { checkEmbeddings, checkModels } from './models.ts';
import { checkPlatform } from './platforms.ts';
import { checkSandbox } from './sandbox.ts';
import { checkSockets } from './sockets.ts';
import { checkStore } from './store.ts';

/** They run side by side, and are shown in this order. */
export const CHECKS: Record<string, Check> = {
  config: checkConfig,
  store: checkStore,
  sandbox: checkSandbox,
  model: checkModels,
  embeddings: checkEmbeddings,
  feishu: checkPlatform('feishu'),
  slack: checkPlatform('slack'),
  github: checkPlatform('github'),
  gateway: checkGateway,
  sockets: checkSockets,
  access: checkAccess,
  experts: checkExperts,
};
