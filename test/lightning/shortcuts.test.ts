import { expect, test } from 'vitest';
import { summarize } from '../../src/engine/analysis/tally';
import { usableGraph } from '../../src/engine/graph/usableGraph';
import { generate, parseSpec } from '../../src/engine/networks/generators';
import { createRandom, randomIndex } from '../../src/engine/random';
import { modelOnRoutes } from '../../src/engine/schemes/lightning/lightning';
import { Routes } from '../../src/engine/schemes/lightning/routes';
import { DEFAULT_SETTINGS } from '../../src/engine/schemes/settings';
import { topologyOf } from '../support/topologies';

// The search's shortcuts and the shared walks begin on graphs too large to list every path.

function interceptedOn(edges, adversaries) {
  const graph = usableGraph(topologyOf(edges), 1);
  const everyone = new Float64Array(graph.nodeCount).fill(1);
  const routes = new Routes(graph, DEFAULT_SETTINGS);
  const model = modelOnRoutes(routes, { senders: everyone, recipients: everyone });
  const view = model.against(Uint8Array.from(graph.ids, (id) => +adversaries.has(id)));
  return summarize(view).intercepted;
}

/** Bellman and Ford from every sender, counting all cheapest routes and those that stay unseen. */
function slowlyIntercepted(edges, adversaries) {
  const ids = [...new Set(edges.flatMap((edge) => edge.slice(0, 2)))];
  const arcs = edges.map(([from, to, cost]) => [ids.indexOf(from), ids.indexOf(to), cost]);
  const isHonest = ids.map((id) => !adversaries.has(id));
  const seen = [];
  for (const sender of ids.keys()) {
    if (!isHonest[sender]) continue;
    const cost = ids.map((_, node) => (node === sender ? 0 : Infinity));
    for (let isFalling = true; isFalling; ) {
      isFalling = false;
      for (const [from, to, price] of arcs) {
        isFalling ||= cost[from] + price < cost[to];
        cost[to] = Math.min(cost[to], cost[from] + price);
      }
    }
    const [all, unseen] = [0, 1].map(() => ids.map((_, node) => +(node === sender)));
    const taken = arcs.filter(([a, b, price]) => cost[b] < Infinity && cost[a] + price === cost[b]);
    for (const [from, to] of taken.sort((a, b) => cost[a[0]] - cost[b[0]])) {
      all[to] += all[from];
      if (isHonest[from]) unseen[to] += unseen[from];
    }
    for (const to of ids.keys()) {
      if (to !== sender && isHonest[to] && all[to] > 0) seen.push(1 - unseen[to] / all[to]);
    }
  }
  return seen.reduce((a, b) => a + b) / seen.length;
}

test.each([
  ['scale-free:300:2', 1],
  ['scale-free:300:3', 3],
  ['scale-free:250:4', 40],
  ['random:250:5', 2],
  ['grid:22:22', 1],
])('%s with weights up to %i is intercepted as often as counting routes says', (spec, most) => {
  const { ids, source, target } = generate(parseSpec(spec), 1).topology;
  const random = createRandom(most);
  const edges = [...source].flatMap((from, edge) =>
    [
      [ids[from], ids[target[edge]], 1 + randomIndex(random, most)],
      [ids[target[edge]], ids[from], 1 + randomIndex(random, most)],
    ].filter(() => most === 1 || random() < 0.9),
  );
  const adversaries = new Set(ids.filter(() => random() < 0.05));
  expect(interceptedOn(edges, adversaries)).toBeCloseTo(slowlyIntercepted(edges, adversaries), 11);
});

test('a search that improves every label at every step, on more arcs than usual, finds the chain', () => {
  // A jump costs the square of its length, so the cheapest route takes every step.
  const nodes = 750;
  const edges = [];
  for (let from = 0; from < nodes; from++) {
    for (let to = from + 1; to < nodes; to++) edges.push([`n${from}`, `n${to}`, (to - from) ** 2]);
  }
  const pairs = ((nodes - 1) * (nodes - 2)) / 2;
  expect(interceptedOn(edges, new Set(['n300']))).toBeCloseTo((300 * 449) / pairs, 12);
});

test('two networks whose searches take turns get the routes that each gets alone', () => {
  const graphs = ['balanced:300:6', 'balanced:200:8'].map((spec) =>
    usableGraph(generate(parseSpec(spec), 1).topology, 1),
  );
  const origins = Array.from({ length: 150 }, (_, origin) => origin);
  const alone = graphs.map((graph) => {
    const routes = new Routes(graph, DEFAULT_SETTINGS);
    return origins.map((origin) => routes.treeOf(origin));
  });
  const both = graphs.map((graph) => new Routes(graph, DEFAULT_SETTINGS));
  for (const origin of origins) {
    both.forEach((routes, i) => {
      expect(routes.treeOf(origin)).toEqual(alone[i][origin]);
    });
  }
});
