import { expect, test } from 'vitest';
import { join } from '../../src/engine/graph/join';
import { TopologyBuilder } from '../../src/engine/graph/topology';

/** Edges are written as a>b:3 or, two-way, a-b:3. The last is drawn over the others. */
function drawn(edges) {
  const builder = new TopologyBuilder();
  const parsed = edges.split(' ').map(([from, kind, to, , weight]) => {
    const values = { twoWay: kind === '-', weight: Number(weight) };
    return [builder.node(from), builder.node(to), values];
  });
  for (const edge of parsed.slice(0, -1)) builder.edge(...edge);
  const { ids, source, target, twoWay, fields } = join(builder.build().topology, ...parsed.at(-1));
  return Array.from(
    source,
    (from, edge) =>
      `${ids[from]}${twoWay[edge] ? '-' : '>'}${ids[target[edge]]}:${fields.weight[edge]}`,
  ).join(' ');
}

test.each([
  ['a-b:3 a>b:1', 'a>b:3'],
  ['a-b:3 b>a:1', 'b>a:3'],
  ['a>b:3 b>a:4 b-c:5 b>a:1', 'b>a:4 b-c:5'],
  ['a>b:3 b>a:1', 'a>b:3 b>a:1'],
  ['a>b:3 a>b:1', 'a>b:3'],
  ['a-b:3 b-a:1', 'a-b:3'],
  ['a-b:3 b-c:1', 'a-b:3 b-c:1'],
])('drawing %s leaves %s', (edges, expected) => {
  expect(drawn(edges)).toBe(expected);
});
