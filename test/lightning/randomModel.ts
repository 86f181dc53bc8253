import { TopologyBuilder } from '../../src/engine/graph/topology';
import { usableGraph } from '../../src/engine/graph/usableGraph';
import { createRandom, randomIndex } from '../../src/engine/random';
import { modelOnRoutes } from '../../src/engine/schemes/lightning/lightning';
import { Routes } from '../../src/engine/schemes/lightning/routes';
import { Timelocks } from '../../src/engine/schemes/lightning/timelock/timelocks';

/** Sparse graphs with leaves, ties, one-way arcs and several components, in every mode. */
export function randomModel(seed, sizes = [4, 6, 8, 10, 13, 20]) {
  const random = createRandom(seed);
  const pick = (...options) => options[randomIndex(random, options.length)];
  const nodes = pick(...sizes);
  const fees = pick([1], [1, 2], [1, 2, 3, 5, 8]);
  const timelocks = pick([0], [1, 2], [0, 1, 4, 9]);
  const builder = new TopologyBuilder();
  const join = (a, b) => {
    const fee = pick(...fees);
    const price = { weight: fee, baseFeeMsat: 1000 * fee, timelockBlocks: pick(...timelocks) };
    const values = { ...price, twoWay: random() < 0.75 };
    const ends = [a, b].map((node) => builder.node(`n${node}`));
    if (random() < 0.5) ends.reverse();
    builder.edge(ends[0], ends[1], values);
  };
  for (let node = 1; node < nodes; node++) {
    if (node === 1 || random() < 0.93) join(node, randomIndex(random, node));
  }
  for (let extra = pick(0, 2, 4, 7) * Math.ceil(nodes / 20); extra > 0; extra--) {
    join(randomIndex(random, nodes), randomIndex(random, nodes));
  }
  const graph = usableGraph(builder.build().topology, 1);
  const settings = {
    cost: pick('weight', 'weight', 'hops', 'ldk', 'lnd', 'eclair'),
    routes: pick(1, 1, 1, 2, 3),
    about: pick('sender', 'recipient'),
    timelock: pick('hidden', 'seen', 'seen'),
    padding: pick(0, 0, 1, 3, 6),
    amount: 1,
    seed,
  };
  const [senders, recipients] = [0, 1].map(() => {
    const weights = pick([1], [0, 0.5, 1, 3]);
    return Float64Array.from(graph.ids, () => pick(...weights));
  });
  const prior = { senders, recipients };
  const share = pick(0.1, 0.25, 0.5);
  const isAdversary = Uint8Array.from(graph.ids, () => Number(random() < share));
  const routes = new Routes(graph, settings, pick(1e9, 1e9, 200));
  const seen = settings.timelock === 'seen' ? new Timelocks(routes, settings.padding, graph) : null;
  const model = modelOnRoutes(routes, prior, seen);
  return { graph, settings, prior, isAdversary, model, random };
}
