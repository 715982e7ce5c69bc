import { defineConfig } from 'vitest/config';

/** Many whole runs each. `npm run test:long` has them, and so does CI. */
const LONG = [
  'test/chat/follow-ups.test.ts',
  'test/chat/reading.test.ts',
  'test/chat/streaming.test.ts',
  'test/cli/demo.test.ts',
  'test/cli/doctor.test.ts',
  'test/cli/setup.test.ts',
  'test/console/browser.test.ts',
  'test/executors/agents.test.ts',
  'test/memory/scopes.test.ts',
  'test/memory/thousand-turns.test.ts',
  'test/release/*.test.ts',
  'test/review/suite.test.ts',
  'test/server/operation.test.ts',
  'test/store/alike.test.ts',
  'test/store/backup.test.ts',
  'test/tasks/approvals.test.ts',
  'test/tasks/restart.test.ts',
  'test/tasks/storm.test.ts',
  'test/teams/day-four.test.ts',
  'test/teams/mishaps.test.ts',
  'test/teams/plans.test.ts',
  'test/together/*.test.ts',
  'test/workspaces/clones.test.ts',
];

/** The store, the queue and the stories that run on both databases. `npm run test:postgres` has them, and so does CI. */
const BOTH = [
  'test/adapters/feishu.test.ts',
  'test/adapters/github.test.ts',
  'test/adapters/slack.test.ts',
  'test/chat/access.test.ts',
  'test/chat/commands.test.ts',
  'test/chat/follow-ups.test.ts',
  'test/chat/main-agent.test.ts',
  'test/chat/main-job.test.ts',
  'test/chat/outage.test.ts',
  'test/chat/streaming.test.ts',
  'test/cli/cli.test.ts',
  'test/memory/knowledge.test.ts',
  'test/memory/notes.test.ts',
  'test/memory/search.test.ts',
  'test/models/budgets.test.ts',
  'test/outbox/delivery.test.ts',
  'test/release/stores.test.ts',
  'test/roster/chat.test.ts',
  'test/roster/lifecycle.test.ts',
  'test/routing/learning.test.ts',
  'test/server/operation.test.ts',
  'test/store/alike.test.ts',
  'test/store/queue.test.ts',
  'test/tasks/approvals.test.ts',
  'test/tasks/restart.test.ts',
  'test/tasks/retention.test.ts',
  'test/tasks/schedules.test.ts',
  'test/tasks/storm.test.ts',
  'test/teams/day-four.test.ts',
  'test/teams/evolution.test.ts',
  'test/teams/plans.test.ts',
];

export default defineConfig({
  test: {
    projects: [
      {
        extends: true,
        test: {
          name: 'usual',
          include: ['test/**/*.test.ts'],
          exclude: [...LONG, 'test/agents/**', 'test/cluster/**'],
        },
      },
      { extends: true, test: { name: 'long', include: LONG, testTimeout: 240_000 } },
      {
        extends: true,
        test: {
          name: 'postgres',
          include: [...BOTH, 'test/cluster/*.test.ts'],
          globalSetup: 'test/support/postgres.js',
          // Here the jobs of a killed process come back only after ten to twelve seconds.
          env: { TEST_PATIENCE_MS: '45000' },
          expect: { poll: { timeout: 45_000 } },
          testTimeout: 240_000,
        },
      },
      // Real coding agents, which `npm run test:agents` installs.
      { extends: true, test: { name: 'agents', include: ['test/agents/*.test.ts'], testTimeout: 300_000 } },
    ],
    // Tests wait on conditions, so these only bound a failure. Most of the time goes in waiting for processes.
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 20_000, interval: 20 } },
    maxWorkers: 4,
    // Each worker loads the source once, and not again for every file.
    isolate: false,
  },
});
