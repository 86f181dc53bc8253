import { TopologyBuilder } from '../../src/engine/graph/topology';

/** One-way edges given as [source, target, weight]. */
export function topologyOf(edges) {
  const builder = new TopologyBuilder();
  for (const [source, target, weight] of edges) {
    builder.edge(builder.node(source), builder.node(target), { weight });
  }
  return builder.build().topology;
}

export const bothWays = (edges) =>
  edges.flatMap(([from, to, ...rest]) => [
    [from, to, ...rest],
    [to, from, ...rest],
  ]);
