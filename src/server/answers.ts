// What the API answers with. The compiler holds each route to its schema, and the OpenAPI description is made from them.

import { z } from 'zod';

const text = z.string();
const number = z.int();
const paths = z.array(text).describe("Paths on the gateway's machine");
const state = z.enum([
  'queued',
  'running',
  'waiting',
  'reviewing',
  'done',
  'failed',
  'cancelled',
  'interrupted',
]);

export const taskView = z
  .object({
    id: number,
    run: number.describe('Counts from 1. Each follow-up or rework is a new run'),
    expert: text.nullable().describe('Null for a plan'),
    state,
    verdict: z.enum(['verified', 'reviewed', 'partial', 'unchecked', 'rejected']).nullable(),
    text: text.describe('Its result, its question, or why there is neither'),
    risks: z.array(text),
    sources: z.array(text),
    checks: z.array(
      z.object({
        by: z.enum(['file', 'code', 'model']),
        status: z.enum(['passed', 'failed', 'unconfirmed']),
        text,
      }),
    ),
    files: paths,
    waiting: z
      .object({
        for: z.enum(['answer', 'approval', 'grant', 'task budget', 'daily budget']),
        options: z.array(text),
      })
      .optional()
      .describe('What a waiting task needs from its caller'),
  })
  .meta({ id: 'Task' });

export const taskList = z.object({
  tasks: z.array(taskView.extend({ title: text.describe('What was asked, in short') })),
});

const said = z
  .object({
    text: text.describe('Untrusted Markdown'),
    footer: text.optional(),
    buttons: z.array(z.object({ label: text, command: text.describe('Send it as a message') })).optional(),
    request: number.nullable().describe('The request that it answers'),
    task: number.nullable(),
    files: paths,
  })
  .meta({ id: 'Message' });

export const feed = z.object({
  last: number.describe('Pass it as `after` to get only what is newer'),
  messages: z.array(said),
  progress: z.array(z.object({ task: number, text })),
  request: z
    .object({
      working: z.boolean(),
      task: number.optional(),
      state: state.optional(),
      rejected: z.boolean().optional(),
    })
    .describe(
      'How the request that was asked about stands. Its answers are all in once it is no longer working',
    ),
});

export const receipt = z.object({ request: number.optional().describe("The message's number in the feed") });

export type TaskView = z.infer<typeof taskView>;
export type TaskList = z.infer<typeof taskList>;
export type Said = z.infer<typeof said>;
export type Feed = z.infer<typeof feed>;
