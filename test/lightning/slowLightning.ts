import { arcCosts } from '../../src/engine/schemes/lightning/costs/arcCosts';

/** Every payment, by listing all simple paths. */
export function slowPayments(graph, settings) {
  const { costs, freeFirstHop } = arcCosts(graph, settings.cost, settings.amount);
  const payments = [];
  for (let sender = 0; sender < graph.nodeCount; sender++) {
    const byRecipient = graph.ids.map(() => []);
    const extend = (path, cost) => {
      const here = path.at(-1);
      if (path.length > 1) byRecipient[here].push({ path, cost });
      for (let arc = graph.offsets[here]; arc < graph.offsets[here + 1]; arc++) {
        if (path.includes(graph.heads[arc])) continue;
        const isFree = freeFirstHop && path.length === 1;
        extend([...path, graph.heads[arc]], cost + (isFree ? 1 : costs[arc]));
      }
    };
    extend([sender], 0);
    for (const routes of byRecipient.filter((found) => found.length > 0)) {
      const k = Math.min(settings.routes, routes.length);
      const limit = routes.map(({ cost }) => cost).sort((a, b) => a - b)[k - 1];
      const cheaper = routes.filter(({ cost }) => cost < limit);
      const tied = routes.filter(({ cost }) => cost === limit);
      const tiedShare = (k - cheaper.length) / k / tied.length;
      payments.push(...cheaper.map(({ path }) => ({ path, share: 1 / k })));
      payments.push(...tied.map(({ path }) => ({ path, share: tiedShare })));
    }
  }
  return payments;
}

export const keyOf = ({ predecessor, first, last, successor }) =>
  [predecessor, first, last, successor].join();

/** The weight that each sought node puts on each observation, and on all its payments. */
export function slowView(payments, prior, isAdversary, about) {
  const sent = Array.from(prior, () => 0);
  const observations = new Map();
  for (const { path, share } of payments) {
    const weight = share * prior[path[0]];
    if (isAdversary[path[0]] || isAdversary[path.at(-1)] || weight === 0) continue;
    const sought = about === 'sender' ? path[0] : path.at(-1);
    sent[sought] += weight;
    const seenAt = [...path.keys()].filter((i) => isAdversary[path[i]]);
    if (seenAt.length === 0) continue;
    const [predecessor, first] = path.slice(seenAt[0] - 1);
    const [last, successor] = path.slice(seenAt.at(-1));
    const observation = { predecessor, first, last, successor };
    const key = keyOf(observation);
    if (!observations.has(key)) observations.set(key, { observation, weights: sent.map(() => 0) });
    observations.get(key).weights[sought] += weight;
  }
  return { sent, observations };
}
