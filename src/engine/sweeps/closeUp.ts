import { indices } from '../arrays';
import { successorsOf } from '../graph/digraph';
import { nameIn } from '../graph/nodeNames';
import { type Drawing, TopologyBuilder } from '../graph/topology';
import type { Graph } from '../graph/usableGraph';

/** Where the nodes and arcs of a graph are in a picture of it. */
interface Picture {
  /** Null when the picture is the graph's own topology. */
  drawing: Drawing | null;
  adversaries: number[];
  /** Undefined for an arc that is not shown. */
  endsOf(tail: number, head: number): number[] | undefined;
}

const COLUMNS = 5;
const ROWS = 3;
/** In radii of a star. */
const SPACING = 2.7;

export function wholeNetwork({ topologyNode }: Graph, adversaries: number[]): Picture {
  return {
    drawing: null,
    adversaries: adversaries.map((node) => topologyNode[node]),
    endsOf: (tail, head) => [topologyNode[tail], topologyNode[head]],
  };
}

/** The first few honest nodes, each drawn apart with the neighbours that it could pass to. */
export function closeUp(graph: Graph, adversaryNodes: number[]): Picture {
  const isAdversary = new Set(adversaryNodes);
  const centres = indices(graph.nodeCount)
    .filter((node) => !isAdversary.has(node) && successorsOf(graph, node).length > 0)
    .subarray(0, COLUMNS * ROWS);
  const builder = new TopologyBuilder();
  const adversaries: number[] = [];
  const ends = new Map<string, number[]>();
  const add = (node: number, x: number, y: number) => {
    const name = nameIn(graph.topology, graph.ids[node]);
    const copy = builder.node(`${graph.ids[node]} #${builder.nodeCount}`, name);
    builder.place(copy, x, y);
    if (isAdversary.has(node)) adversaries.push(copy);
    return copy;
  };
  centres.forEach((centre, star) => {
    const [x, y] = [SPACING * (star % COLUMNS), -SPACING * Math.floor(star / COLUMNS)];
    const source = add(centre, x, y);
    successorsOf(graph, centre).forEach((next, spoke, { length }) => {
      const angle = (2 * Math.PI * (spoke + 0.5)) / length;
      const target = add(next, x + Math.sin(angle), y + Math.cos(angle));
      builder.edge(source, target);
      ends.set(`${centre} ${next}`, [source, target]);
    });
  });
  const endsOf = (tail: number, head: number) => ends.get(`${tail} ${head}`);
  return { drawing: builder.build(), adversaries, endsOf };
}
