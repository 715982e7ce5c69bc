import { Access } from '../../chat/access.ts';
import { type Check, warn } from './check.ts';
import { CHAT_PLATFORMS } from './platforms.ts';

export const checkAccess: Check = async ({ config, core, w }) => {
  if (core instanceof Error) return [];

  const members = await new Access(config.access).members(core.store.db);
  const admins = members.filter(({ role }) => role === 'admin');

  return CHAT_PLATFORMS.filter((name) => config[name])
    .filter((name) => !admins.some(({ subject }) => subject.startsWith(`${name}:`)))
    .map((name) => warn(w.doctor.noAdmin(name)));
};
