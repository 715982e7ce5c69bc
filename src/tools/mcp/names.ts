import { createHash } from 'node:crypto';

const LONGEST_NAME = 64;
const DIGEST_CHARACTERS = 8;

/**
 * `mcp_SERVER_TOOL`, in a form that every provider takes. A name that had to be changed, or that could be another
 * server's, ends in a digest. It never depends on which servers started, so a resumed run calls the same tool.
 */
export function toolName(server: string, tool: string, configured: string[]): string {
  const plain = `mcp_${server}_${tool}`;
  const safe = plain.replace(/[^\w-]/g, '_');
  const ambiguous = configured.some((other) => other !== server && plain.startsWith(`mcp_${other}_`));
  if (safe === plain && plain.length <= LONGEST_NAME && !ambiguous) return plain;

  const digest = createHash('sha256').update(`${server}/${tool}`).digest('hex').slice(0, DIGEST_CHARACTERS);
  return `${safe.slice(0, LONGEST_NAME - DIGEST_CHARACTERS - 1)}_${digest}`;
}
