import { z } from 'zod';

/** An argument of the tools that put a bare command before an approver. */
export const purpose = z
  .string()
  .optional()
  .describe("For the approver: what this changes, in one sentence of the person's language");
