import { z } from 'zod';

/** What an expert hands in. It is untrusted input until review has been over it. */
export const reportSchema = z.object({
  text: z.string().trim().min(1).describe('The result for the user, answer first, in Markdown'),
  files: z.array(z.string()).default([]).describe('Workspace files to attach, by relative path'),
  sources: z.array(z.string()).default([]).describe('URLs that the result relies on'),
  risks: z
    .array(z.string())
    .default([])
    .describe('Doubts, gaps and side effects that the user should know of'),
  evidence: z
    .array(
      z.object({
        figure: z.string().describe('As the text gives it, such as 18%'),
        working: z
          .string()
          .describe('Arithmetic on numbers that tools returned, such as (1180 - 1000) / 1000'),
      }),
    )
    .optional()
    .describe('The working of each figure that you calculated without a tool'),
});

export type Report = z.infer<typeof reportSchema>;

export interface Check {
  /** `file` shows only that something exists or took place; `code` and `model` judged the content. */
  by: 'file' | 'code' | 'model';
  status: 'passed' | 'failed' | 'unconfirmed';
  /** The grounds, in the user's language. */
  text: string;
}

export type Verdict = 'verified' | 'reviewed' | 'partial' | 'unchecked' | 'rejected';
