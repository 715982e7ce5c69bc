import { unmetNeed } from '../../tasks/trial.ts';
import { type Check, fail, ok, type Result, warn } from './check.ts';

export const checkExperts: Check = async ({ core, config, home, w }) => {
  if (core instanceof Error) return [];

  const say = w.doctor.experts;
  const means = { ...core, db: core.store.db, packs: home.packs, secrets: config.secrets };
  const { active } = core.roster;
  const staffed = active.filter(
    (expert) =>
      !expert.card.executor.includes('model') ||
      core.models.available(expert.models) ||
      !core.executors.obstacle(expert),
  );

  // One at a time, since each may start a coding agent or an MCP server.
  const problems: Result[] = [];
  for (const expert of staffed) {
    const need = await unmetNeed(means, expert);
    if (need) problems.push(fail(say.lacks(expert.card.id, need(w))));
  }

  const waiting = active.length - staffed.length;
  return [
    ok(say.ok(staffed.length - problems.length)),
    ...(waiting > 0 ? [warn(say.noModel(waiting))] : []),
    ...problems,
  ];
};
