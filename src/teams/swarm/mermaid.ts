// Reads the nodes and edges of a Mermaid flowchart. Its own parser needs a browser, and this needs only the graph.

export interface Flowchart {
  /** By id. */
  labels: Map<string, string>;
  edges: { from: string; to: string; label: string }[];
}

const SHAPE =
  /([\p{L}\p{N}_]+(?:-[\p{L}\p{N}_]+)*)\s*(?:[[({]+\s*"([^"]*)"\s*[\])}]+|\[+([^\]]*)\]+|\{+([^}]*)\}+|\(+([^)]*)\)+)/gu;
const ARROW = /\s*(?:(?:--|==|-\.)\s+([^>|]+?)\s+)?[-=.]{2,}>?\s*(?:\|([^|]*)\|)?\s*/;
const NO_EDGE = /^(graph|flowchart|subgraph|end|class|classDef|style|linkStyle|click|direction)\b|^%%/;

export function flowchartIn(markdown: string): Flowchart {
  const source = /```mermaid\s+([\s\S]*?)```/.exec(markdown)?.[1] ?? '';
  const chart: Flowchart = { labels: new Map(), edges: [] };
  if (!/^(graph|flowchart)\b/m.test(source)) return chart;

  // Labels are taken out first, since they may hold anything that an edge is written with.
  const bare = source.replace(SHAPE, (_, id: string, ...labels: unknown[]) => {
    chart.labels.set(id, String(labels.find((label) => label !== undefined)));
    return id;
  });

  for (const line of bare.split(/[\r\n;]/).map((each) => each.replace(/:::\w+/g, '').trim())) {
    const parts: (string | undefined)[] = NO_EDGE.test(line) ? [] : line.split(ARROW);

    for (let at = 0; at + 3 < parts.length; at += 3) {
      const [sources = '', inline, piped, targets = ''] = parts.slice(at, at + 4);
      const label = (piped ?? inline ?? '').replace(/"/g, '').trim();

      for (const from of idsIn(sources))
        chart.edges.push(...idsIn(targets).map((to) => ({ from, to, label })));
    }
  }

  for (const id of chart.edges.flatMap(({ from, to }) => [from, to]))
    chart.labels.set(id, chart.labels.get(id) ?? id);
  return chart;
}

function idsIn(group: string): string[] {
  return group.split('&').map((id) => id.trim());
}
