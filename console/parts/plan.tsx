// A plan from top to bottom. Each node stands one row below the last that it waits for.

import type { PlanNode } from '../../src/server/console/shapes.ts';
import { Badge, toneOf } from './basics.tsx';

const NODE = { width: 176, height: 96 };
const GAP = { x: 12, y: 36 };
/** How far it shrinks to fit a narrow screen, before it scrolls. */
const NARROWEST = 0.54;

export function PlanGraph({ nodes }: { nodes: PlanNode[] }) {
  const { spots, width, height } = layOut(nodes);

  const across = (length: number) => `${(100 * length) / width}%`;

  const arrows = spots.flatMap((to) =>
    spots
      .filter((_, at) => to.node.after.includes(at))
      .map((from) => {
        const [x1, y1] = [from.left + NODE.width / 2, from.top + NODE.height];
        const [x2, y2] = [to.left + NODE.width / 2, to.top];
        return `M${x1} ${y1}C${x1} ${y1 + 20} ${x2} ${y2 - 28} ${x2} ${y2 - 6}v5m-4-5l4 5l4-5`;
      }),
  );

  return (
    <div class="wide">
      <div
        class="plan"
        style={{ minWidth: `${width * NARROWEST}px`, maxWidth: `${width}px`, height: `${height}px` }}
      >
        <svg viewBox={`0 0 ${width} ${height}`} preserveAspectRatio="none" aria-hidden="true">
          <path d={arrows.join('')} />
        </svg>
        {spots.map(({ node, left, top }) => (
          <a
            key={`${left} ${top}`}
            class={`node ${toneOf(node.standing)}`}
            href={node.task ? `#/tasks/${node.task}` : undefined}
            title={`${node.title}\n${node.goal}`}
            style={{
              left: across(left),
              top: `${top}px`,
              width: across(NODE.width),
              height: `${NODE.height}px`,
            }}
          >
            <strong>{node.title}</strong>
            <small>{node.goal}</small>
            <Badge status={node.standing} />
          </a>
        ))}
      </div>
    </div>
  );
}

function layOut(nodes: PlanNode[]) {
  const rows: number[] = [];
  for (const { after } of nodes) rows.push(Math.max(-1, ...after.map((at) => rows[at] ?? 0)) + 1);

  const inRow = (row: number, before = rows.length) =>
    rows.slice(0, before).filter((each) => each === row).length;
  const columns = Math.max(...rows.map((row) => inRow(row)));

  const spots = nodes.map((node, at) => {
    const row = rows[at] ?? 0;
    const column = inRow(row, at) + (columns - inRow(row)) / 2;
    return { node, left: column * (NODE.width + GAP.x), top: row * (NODE.height + GAP.y) };
  });

  return {
    spots,
    width: columns * (NODE.width + GAP.x) - GAP.x,
    height: (Math.max(...rows) + 1) * (NODE.height + GAP.y) - GAP.y,
  };
}
