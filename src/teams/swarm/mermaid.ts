// The nodes and arrows of a Mermaid flowchart. Mermaid's own parser needs a browser's DOM.

export interface Chart {
  /** In the order in which they first appear. */
  nodes: ChartNode[];
  arrows: Arrow[];
}

export interface ChartNode {
  id: string;
  label: string;
  isDecision: boolean;
}

export interface Arrow {
  from: string;
  to: string;
  label: string;
}

const BLOCK = /^[ \t]*(?:```|~~~) *mermaid.*\r?\n([\s\S]*?)^[ \t]*(?:```|~~~)/gim;
const HEADER = /^[ \t]*(?:graph|flowchart)\b[ \t]*(?:TB|TD|BT|LR|RL)?/im;
const IGNORED = /^(classDef|class|style|linkStyle|click|direction)\s/;
const LONGEST_LINE = 2000;
/** Far more than a plan's steps need. Following them all would hold up the gateway. */
const MOST_ARROWS = 150;

const NAME = /^\s*([\p{L}\p{N}_]+(?:[-.][\p{L}\p{N}_]+)*)/u;
const SHAPE =
  /^ ?(\[+(?:"[^"]*"|[^\]"])*\]+|\(+(?:"[^"]*"|[^)"])*\)+|\{+(?:"[^"]*"|[^}"])*\}+|>[^\]]*\])?(?::::[\w-]+)?/;
const BARE_LINK = /^\s*<?(?:-{2,}[->]|={2,}[=>]|-\.+->?)\s*(?:\|([^|]*)\|)?/;
const WORDED_LINK = /^\s*<?(?:--|==|-\.)(.+?)(?:-{2,}[->]|={2,}[=>]|\.+->?)/;

export function chartsIn(markdown: string): Chart[] {
  return [...markdown.matchAll(BLOCK)].flatMap(([, block = '']) => {
    const header = HEADER.exec(block);
    const chart = header && readChart(block.slice(header.index + header[0].length));
    return chart && chart.arrows.length <= MOST_ARROWS ? chart : [];
  });
}

function readChart(source: string): Chart {
  const nodes = new Map<string, ChartNode>();
  const arrows: Arrow[] = [];
  const groups = new Map<string, string[]>();
  const open: string[][] = [];

  for (const whole of source.split('\n')) {
    const line = whole.slice(0, LONGEST_LINE).replace(/%%.*/, '').trim();

    if (/^subgraph\b/.test(line)) {
      const members: string[] = [];
      groups.set(NAME.exec(line.slice('subgraph'.length))?.[1] ?? '', members);
      open.push(members);
    } else if (/^end;?$/.test(line)) {
      open.pop();
    } else if (!IGNORED.test(line)) {
      const read = readLine(line);
      arrows.push(...read.arrows);

      for (const node of read.nodes) {
        if (node.label || !nodes.has(node.id)) nodes.set(node.id, node);
        for (const members of open) members.push(node.id);
      }
    }
  }
  return {
    nodes: [...nodes.values()].filter(({ id }) => !groups.has(id)),
    arrows: [...groups].reduce((all, [id, members]) => throughGroup(all, id, members), arrows),
  };
}

/** Such as `A[Label] -- yes --> B & C --> D; E --> F`. */
function readLine(line: string): Chart {
  const chart: Chart = { nodes: [], arrows: [] };
  let rest = line;

  const take = (pattern: RegExp) => {
    const found = pattern.exec(rest);
    rest = rest.slice(found?.[0].length ?? 0);
    return found ? (found[1] ?? '') : undefined;
  };

  let sources: string[] = [];
  let targets: string[] = [];
  let label = '';

  for (let id = take(NAME); id; id = take(NAME)) {
    const to = id;
    const shape = take(SHAPE) ?? '';
    chart.nodes.push({
      id,
      label: wordsOf(shape.replace(/^[[({>/]+|[\])}/]+$/g, '')),
      isDecision: shape[0] === '{',
    });
    chart.arrows.push(...sources.map((from) => ({ from, to, label })));

    targets.push(id);
    if (take(/^\s*&/) !== undefined) continue;

    const link = take(BARE_LINK) ?? take(WORDED_LINK);
    [sources, targets, label] = [link === undefined ? [] : targets, [], wordsOf(link ?? '')];
    take(/^\s*;/);
  }
  return chart;
}

/** An arrow to a subgraph goes to its first nodes, and one from it leaves its last. */
function throughGroup(arrows: Arrow[], group: string, members: string[]): Arrow[] {
  const inner = arrows.filter(({ from, to }) => members.includes(from) && members.includes(to));
  const ends = (id: string, side: 'from' | 'to') =>
    id === group
      ? [...new Set(members)].filter((member) => !inner.some((arrow) => arrow[side] === member))
      : [id];

  return arrows.flatMap(({ from, to, label }) =>
    ends(from, 'from').flatMap((start) => ends(to, 'to').map((end) => ({ from: start, to: end, label }))),
  );
}

function wordsOf(label: string): string {
  return label
    .replace(/<br\s*\/?>|\\n/gi, ' ')
    .replace(/["`]/g, '')
    .trim();
}
