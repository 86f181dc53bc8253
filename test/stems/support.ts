import { indices } from '../../src/engine/arrays';
import { priorWeights } from '../../src/engine/graph/prior';
import { usableGraph } from '../../src/engine/graph/usableGraph';
import { createRandom, randomIndex } from '../../src/engine/random';
import { mechanicsOf } from '../../src/engine/schemes/mechanics';
import { DEFAULT_SETTINGS } from '../../src/engine/schemes/settings';
import { topologyOf } from '../support/topologies';

const id = (node) => String(node).padStart(5, '0');

export function graphFrom(pairs) {
  return usableGraph(topologyOf(pairs.map(([tail, head]) => [id(tail), id(head), 1])), 1);
}

export const ringPairs = (nodes) =>
  Array.from(indices(nodes), (node) => [node, (node + 1) % nodes]);

export function kOutPairs(nodes, k, seed = 1) {
  const random = createRandom(seed, 'test graph');
  return Array.from(indices(nodes)).flatMap((node) => {
    const heads = new Set();
    while (heads.size < k) heads.add((node + 1 + randomIndex(random, nodes - 1)) % nodes);
    return [...heads].map((head) => [node, head]);
  });
}

export function modelFor(graph, options, prior = priorWeights(graph, 'uniform')) {
  const given = { ...DEFAULT_SETTINGS, scheme: 'dandelion++', ...options };
  const { mechanics, settings } = mechanicsOf(given);
  return mechanics.prepare(graph, prior, settings);
}

export function marks(graph, nodes) {
  const isAdversary = new Uint8Array(graph.nodeCount);
  for (const node of nodes) isAdversary[node] = 1;
  return isAdversary;
}

/** Per "predecessor>first", each node's chance of causing it, as the blocks really have it. */
export function chancesOf(view) {
  const chances = new Map();
  for (let part = 0; part < view.parts; part++) {
    view.forEachBlock(part, (block) => {
      const { offsets, order } = block.groups.members;
      for (let cell = 0; cell < block.cells; cell++) {
        const row = block.group[cell];
        for (const { observation, scale } of block.observationsOf(block.column[cell])) {
          const key = `${observation.predecessor}>${observation.first}`;
          if (!chances.has(key)) chances.set(key, new Float64Array(view.sent.length));
          for (const node of order.subarray(offsets[row], offsets[row + 1])) {
            chances.get(key)[node] += (block.actual ?? block.likelihood)[cell] * scale;
          }
        }
      }
    });
  }
  return chances;
}

/** The largest gap between those chances and the frequencies among drawn transactions. */
export function gapToSimulation(view, draws) {
  const gaps = chancesOf(view);
  const random = createRandom(1, 'simulation');
  view.sent.forEach((weight, sender) => {
    for (let i = 0; weight > 0 && i < draws; i++) {
      const { observation } = view.draw(random, sender);
      if (observation)
        gaps.get(`${observation.predecessor}>${observation.first}`)[sender] -= 1 / draws;
    }
  });
  return Math.max(0, ...[...gaps.values()].flatMap((row) => [...row].map(Math.abs)));
}
