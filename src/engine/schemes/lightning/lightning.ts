import { priorWeights } from '../../graph/prior';
import type { Graph } from '../../graph/usableGraph';
import { latestPer, markLarge } from '../../memo';
import type { Mechanics } from '../../model/scheme';
import type { Model } from '../../model/view';
import type { OnShare } from '../../steps';
import { resolveCost, resolveSettings } from './assumptions';
import { explainLightning } from './explanation';
import { LightningView } from './lightningView';
import { LoneRelays } from './loneRelays';
import type { LightningSettings } from './parameters';
import { type RouteSettings, Routes } from './routes';
import { Timelocks } from './timelock/timelocks';
import { type Priors, Traffic } from './traffic';
import { interceptedInSample, relayedPayments } from './unseenLoad';

/** Routes up to this size are kept beside those of the next client or amount. */
const SPARE_BYTES = 1e8;

const latestRoutes = latestPer<Graph, Routes>();

/** Routes outlive a model: a new prior needs no new ones, nor does a new seed with one route. */
function routesOf(graph: Graph, settings: RouteSettings): Routes {
  const { cost, amount, routes, about, seed } = settings;
  const key = [resolveCost(graph.topology, cost), amount, routes, about, routes > 1 && seed];
  const made = latestRoutes(graph, key, () => new Routes(graph, settings));
  if (made.bytes > SPARE_BYTES) markLarge(graph);
  return made;
}

export function modelOnRoutes(routes: Routes, priors: Priors, timelocks?: Timelocks): Model {
  return {
    tables: routes,
    against: (isAdversary) =>
      new LightningView(new Traffic(routes, priors, isAdversary, timelocks)),
    roughlyIntercepted: (isAdversary) =>
      interceptedInSample(new Traffic(routes, priors, isAdversary)),
    watchAlone(node) {
      const nobody = new Uint8Array(priors.senders.length);
      return new LoneRelays(new Traffic(routes, priors, nobody, timelocks), node);
    },
    between(sought, other) {
      const [from, to] = routes.backwards ? [other, sought] : [sought, other];
      const senders = priors.senders.map((weight, node) => (node === from ? weight : 0));
      const recipients = priors.recipients.map((weight, node) => (node === to ? weight : 0));
      return modelOnRoutes(routes, { senders, recipients }, timelocks);
    },
  };
}

export const lightning: Mechanics<LightningSettings> = {
  explain: explainLightning,
  prepare(graph, senders, settings) {
    const recipients = priorWeights(graph, settings.recipientPrior);
    const routes = routesOf(graph, settings);
    const { padding } = resolveSettings(graph.topology, settings);
    const timelocks = padding === null ? undefined : new Timelocks(routes, padding, graph);
    return modelOnRoutes(routes, { senders, recipients }, timelocks);
  },
};

/** For each node, the number of ordered pairs whose route it lies inside, with ties split. */
export function betweenness(graph: Graph, settings: RouteSettings, report?: OnShare): Float64Array {
  const everyone = new Float64Array(graph.nodeCount).fill(1);
  const nobody = new Uint8Array(graph.nodeCount);
  const priors = { senders: everyone, recipients: everyone };
  return relayedPayments(new Traffic(routesOf(graph, settings), priors, nobody), report);
}
