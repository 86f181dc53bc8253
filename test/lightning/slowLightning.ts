import { arcCosts } from '../../src/engine/schemes/lightning/costs/arcCosts';

/** Every payment, by listing all simple paths. */
export function slowPayments(graph, settings) {
  const { costs, timelockBlocks, freeFirstHop } = arcCosts(graph, settings.cost, settings.amount);
  const payments = [];
  for (let sender = 0; sender < graph.nodeCount; sender++) {
    const byRecipient = graph.ids.map(() => []);
    const extend = (path, cost, blocks) => {
      const here = path.at(-1);
      if (path.length > 1) byRecipient[here].push({ path, cost, blocks });
      for (let arc = graph.offsets[here]; arc < graph.offsets[here + 1]; arc++) {
        if (path.includes(graph.heads[arc])) continue;
        const isFree = freeFirstHop && path.length === 1;
        const further = cost + (isFree ? 1 : costs[arc]);
        extend([...path, graph.heads[arc]], further, [...blocks, timelockBlocks[arc]]);
      }
    };
    extend([sender], 0, []);
    for (const all of byRecipient.filter((found) => found.length > 0)) {
      const direct = all.filter(({ path }) => path.length === 2);
      const routes = settings.cost === 'eclair' && direct.length > 0 ? direct : all;
      const k = Math.min(settings.routes, routes.length);
      const limit = routes.map(({ cost }) => cost).sort((a, b) => a - b)[k - 1];
      const cheaper = routes.filter(({ cost }) => cost < limit);
      const tied = routes.filter(({ cost }) => cost === limit);
      const tiedShare = (k - cheaper.length) / k / tied.length;
      payments.push(...cheaper.map((route) => ({ ...route, share: 1 / k })));
      payments.push(...tied.map((route) => ({ ...route, share: tiedShare })));
    }
  }
  return payments;
}

export const keyOf = ({ predecessor, first, last, successor, timelock }) =>
  [predecessor, first, last, successor, timelock].join();

/** The weight that each sought node puts on each observation, and on all its payments. */
export function slowView(payments, { senders, recipients }, isAdversary, settings) {
  const { about, timelock, padding } = settings;
  const sent = Array.from(senders, () => 0);
  const observations = new Map();
  for (const { path, share, blocks } of payments) {
    const weight = share * senders[path[0]] * recipients[path.at(-1)];
    if (isAdversary[path[0]] || isAdversary[path.at(-1)] || weight === 0) continue;
    const sought = about === 'sender' ? path[0] : path.at(-1);
    sent[sought] += weight;
    const seenAt = [...path.keys()].filter((i) => isAdversary[path[i]]);
    if (seenAt.length === 0) continue;
    const [predecessor, first] = path.slice(seenAt[0] - 1);
    const [last, successor] = path.slice(seenAt.at(-1));
    const remaining = blocks.slice(seenAt.at(-1) + 1).reduce((a, b) => a + b, 0);
    const shown =
      timelock === 'seen'
        ? Array.from({ length: padding + 1 }, (_, pad) => ({ timelock: remaining + pad }))
        : [{}];
    for (const detail of shown) {
      const observation = { predecessor, first, last, successor, ...detail };
      const key = keyOf(observation);
      if (!observations.has(key))
        observations.set(key, { observation, weights: sent.map(() => 0) });
      observations.get(key).weights[sought] += weight / shown.length;
    }
  }
  return { sent, observations };
}
