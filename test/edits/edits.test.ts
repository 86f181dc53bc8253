import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  addEdges,
  addNode,
  changeEdge,
  deleteEdges,
  deleteNodes,
  edgesBetween,
  merge,
  moveNodes,
  renameNode,
  unusedId,
} from '../../src/engine/graph/edits';
import { MAX_NODES, TopologyBuilder } from '../../src/engine/graph/topology';
import { topologyOf } from '../support/topologies';

/** The slow, obvious form: plain lists of nodes and edges, built afresh. */
function build({ nodes, edges }) {
  const builder = new TopologyBuilder();
  for (const { id, label } of nodes) builder.node(id, label);
  for (const { from, to, ...values } of edges)
    builder.edge(builder.node(from), builder.node(to), values);
  const positions = Float32Array.from(nodes.flatMap(({ x, y }) => [x, y]));
  return { topology: builder.build().topology, positions };
}

const STEPS = {
  addNode(drawing, model, a, b) {
    const id = unusedId(drawing.topology);
    model.nodes.push({ id, label: '', x: a, y: b });
    return addNode(drawing, id, { x: a, y: b });
  },
  move(drawing, { nodes }, a, b) {
    nodes[a % nodes.length].x += b;
    nodes[a % nodes.length].y -= 1;
    return moveNodes(drawing, [a % nodes.length], { x: b, y: -1 });
  },
  rename({ topology }, { nodes }, a, b) {
    nodes[a % nodes.length].label = `Name ${b}`;
    return { topology: renameNode(topology, a % nodes.length, `Name ${b}`) };
  },
  deleteNode(drawing, model, a) {
    const node = a % model.nodes.length;
    const [{ id }] = model.nodes.splice(node, 1);
    model.edges = model.edges.filter(({ from, to }) => from !== id && to !== id);
    return deleteNodes(drawing, [node]);
  },
  addEdge({ topology }, { nodes, edges }, a, b) {
    const [from, to] = [a % nodes.length, b % nodes.length];
    const values = { twoWay: a % 2 === 0, feePpm: b % 3 ? b : undefined };
    edges.push({ from: nodes[from].id, to: nodes[to].id, ...values });
    return { topology: addEdges(topology, [[from, to]], values) };
  },
  changeEdge({ topology }, { edges }, a, b) {
    if (edges.length === 0) return {};
    const edge = edges[a % edges.length];
    const values = { twoWay: b % 3 === 0, weight: b % 2 ? b : Number.NaN };
    Object.assign(edge, values, { from: edge.to, to: edge.from });
    return { topology: changeEdge(topology, a % edges.length, { ...values, reversed: true }) };
  },
  deleteEdge({ topology }, { edges }, a) {
    if (edges.length === 0) return {};
    const edge = a % edges.length;
    edges.splice(edge, 1);
    return { topology: deleteEdges(topology, [edge]) };
  },
};

const placed = (topology) => ({ topology, positions: new Float32Array(2 * topology.ids.length) });

describe('edits', () => {
  it('agree with building the network afresh, and leave their input alone', () => {
    const step = fc.tuple(
      fc.constantFrom('addNode', 'addEdge', ...Object.keys(STEPS)),
      fc.nat(50),
      fc.nat(50),
    );
    const property = fc.property(fc.array(step, { minLength: 10, maxLength: 40 }), (steps) => {
      const model = { nodes: [], edges: [] };
      let drawing = build(model);
      for (const [name, a, b] of steps) {
        const [before, copy] = [drawing, build(model)];
        drawing = {
          ...before,
          ...STEPS[model.nodes.length ? name : 'addNode'](before, model, a, b),
        };
        expect(drawing).toEqual(build(model));
        expect(before).toEqual(copy);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 50 });
  });

  it('keep the topology itself through a move, so that nothing is analysed again', () => {
    const drawing = placed(topologyOf([['a', 'b']]));
    expect(moveNodes(drawing, [0], { x: 1, y: 1 }).topology).toBe(drawing.topology);
  });

  it('keep node attributes with their nodes', () => {
    const attributes = new Map([['stake', Float64Array.of(5, 7)]]);
    const drawing = placed({ ...topologyOf([['a', 'b']]), attributes });
    const { topology } = deleteNodes(addNode(drawing, 'c', { x: 0, y: 0 }), [0]);
    expect([...topology.attributes.get('stake')]).toEqual([7, Number.NaN]);
  });

  it('merge by id, then by alias, and place only the new nodes', () => {
    const drawing = placed(renameNode(topologyOf([['007', 'b']]), 1, 'Bob'));
    const added = topologyOf([
      ['Bob', '__proto__', 2],
      ['7', '007'],
    ]);
    const { topology, positions } = merge(drawing, added, { x: 10, y: 10, radius: 1 });
    expect(topology.ids).toEqual(['007', 'b', '__proto__', '7']);
    expect(edgesBetween(topology, 2, 1)).toEqual([1]);
    expect([...topology.fields.weight]).toEqual([Number.NaN, 2, Number.NaN]);
    expect([...positions].map((value) => Math.round(value / 10))).toEqual([0, 0, 0, 0, 1, 1, 1, 1]);
  });

  it('never name a new node like an alias', () => {
    expect(unusedId(renameNode(topologyOf([['a', 'x']]), 1, 'b'))).toBe('c');
  });

  it('refuse a node past the limit', () => {
    const ids = Array.from({ length: MAX_NODES }, (_, node) => String(node));
    const full = placed({ ...topologyOf([]), ids, labels: ids });
    expect(() => addNode(full, 'a', { x: 0, y: 0 })).toThrow('more than 60,000 nodes');
  });
});
