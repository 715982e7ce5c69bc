// Markdown for the styles, code and tables in what people send.

interface Style {
  bold?: boolean;
  italic?: boolean;
  strike?: boolean;
  code?: boolean;
}

export function styled(text: string, { bold, italic, strike, code }: Style): string {
  const marks = `${strike ? '~~' : ''}${bold ? '**' : ''}${italic ? '*' : ''}`;
  if (!marks && !code) return text;

  // Emphasis cannot begin or end with a space, or span lines.
  return text.replace(/\S(?:.*\S)?/g, (words) => {
    const inner = code ? inlineCode(words) : words;
    return marks + inner + [...marks].reverse().join('');
  });
}

export function link(label: string, url: string): string {
  if (!url) return label;

  // A platform makes a link of anything that looks like a host, such as SKILL.md.
  const plain = !label || label === url || label === url.replace(/^(https?:\/\/|mailto:)/, '');
  return plain ? label || url : `[${label}](${url})`;
}

export function codeBlock(code: string, language = ''): string {
  const fence = fenceFor(code, 3);
  return `${fence}${language.toLowerCase()}\n${code.trimEnd()}\n${fence}`;
}

export function table([head = [], ...rows]: string[][]): string {
  const cell = (text: string) => text.trim().replaceAll('|', '\\|').replaceAll('\n', ' ');
  return [head, head.map(() => '---'), ...rows].map((row) => `| ${row.map(cell).join(' | ')} |`).join('\n');
}

function inlineCode(code: string): string {
  const fence = fenceFor(code, 1);
  return fence.length > 1 ? `${fence} ${code} ${fence}` : fence + code + fence;
}

function fenceFor(code: string, shortest: number): string {
  const runs: string[] = code.match(/`+/g) ?? [];
  return '`'.repeat(runs.reduce((length, run) => Math.max(length, run.length + 1), shortest));
}
