// A reply to a notification by email becomes a comment, with all that the mail program added to it.

/** GitHub masks the addresses in such a comment. Older ones show its own. */
const ADDRESS = /\*{3}@\*{3}\.\*{3}|notifications@github\.com/;
const HEADER = /^(?:From|发件人)[:：]/;
const RULE = /^(?:_{5,}|-{5,}.*)$/;
const SIGNATURE = /^(?:-- |Sent from my \w+)$/;

/** Leaves the person's own words, and the notification as a quote. Any other text comes back as it is. */
export function withoutMailParts(text: string): string {
  const lines = text.split('\n');
  const at = lines.findIndex((line) => line.startsWith('```') || ADDRESS.test(line));
  const line = lines[at] ?? '';
  if (!ADDRESS.test(line)) return text;

  // Outlook marks nothing as quoted, so a stranger's words would pass for those of whoever replies.
  if (HEADER.test(line)) {
    const own = lines.slice(0, RULE.test(lines[at - 1] ?? '') ? at - 1 : at);
    return joined(own, lines.slice(at).map(quoted));
  }

  // Apple Mail puts its line inside the quote.
  if (line.startsWith('> On ')) return joined(lines.slice(0, at), lines.slice(at));

  // "On Monday, NAME <ADDRESS> wrote:" may be wrapped on either side of the address.
  const first = line.search(ADDRESS) <= 1 ? Math.max(at - 1, 0) : at;
  const last = [at, at + 1].find((each) => /[:：]\s*$/.test(lines[each] ?? ''));
  if (last === undefined) return text;

  const rest = lines.slice(last + 1);
  return rest.find(Boolean)?.startsWith('>') ? joined(lines.slice(0, first), rest) : text;
}

function quoted(line: string): string {
  return `> ${line}`;
}

function joined(own: string[], rest: string[]): string {
  const signature = own.findIndex((line) => SIGNATURE.test(line));
  return [...(signature < 0 ? own : own.slice(0, signature)), '', ...rest].join('\n');
}
