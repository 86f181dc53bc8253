import { readNetwork } from '../src/engine/files/readNetwork';
import type { Topology } from '../src/engine/graph/topology';
import { createRandom, randomIndex } from '../src/engine/random';
import { graphOf } from '../src/engine/schemes/graphOf';
import { modelOnRoutes } from '../src/engine/schemes/lightning/lightning';
import { Routes } from '../src/engine/schemes/lightning/routes';
import { DEFAULT_SETTINGS, type Settings } from '../src/engine/schemes/settings';
import { type Direction, readDirections } from './clients/channels';
import { FULL_FORMULAS } from './clients/formulas';
import { fullRouter } from './clients/fullRouter';
import { lacksSnapshots, type Row, snapshotFiles, snapshotPath } from './measure';

const SNAPSHOT = 'cln_listchannels_2021-04-16.json.gz';
const SEED = 1;
const AMOUNTS_SAT = [100, 10_000, 100_000];
const RECIPIENTS = 100;
const SENDERS_EACH = 20;

type Client = keyof typeof FULL_FORMULAS;

/** How often the engine picks the route that a client's full formula picks. */
export async function run(): Promise<Row[]> {
  if (lacksSnapshots) return [];
  const { topology } = await readNetwork(snapshotFiles(SNAPSHOT));
  const directions = readDirections(snapshotPath(SNAPSHOT));
  return (Object.keys(FULL_FORMULAS) as Client[]).flatMap((client) =>
    AMOUNTS_SAT.map((amountSat) => {
      const [own, paper] = agreement(topology, directions, client, amountSat);
      const percent = (count: number) => `${((100 * count) / own.pairs).toFixed(1)}%`;
      return {
        work: `Cost ${client} against its full formula, ${amountSat.toLocaleString('en')} sat, 2021`,
        figure: `${percent(own.sameOrTied)} same or tied, ${percent(own.same)} same, of ${own.pairs} pairs`,
        against: `cost paper: ${percent(paper.sameOrTied)} same or tied`,
      };
    }),
  );
}

/** A client breaks its own ties arbitrarily, so a route with the same score counts as its choice. */
function agreement(topology: Topology, directions: Direction[], client: Client, amount: number) {
  const clientRoutes = fullRouter(FULL_FORMULAS[client], directions, 1000 * amount);
  const tallies = [client, 'paper' as const].map((cost) => ({
    draw: engineRouter(topology, { ...DEFAULT_SETTINGS, cost, amount }),
    pairs: 0,
    same: 0,
    sameOrTied: 0,
  }));
  const { ids } = graphOf(topology, { ...DEFAULT_SETTINGS, cost: client, amount });
  const pairs = createRandom(SEED, 'pairs');
  const anyNode = () => ids[randomIndex(pairs, ids.length)];
  for (let i = 0; i < RECIPIENTS; i++) {
    const recipient = anyNode();
    const clientRoute = clientRoutes(recipient);
    for (let j = 0; j < SENDERS_EACH; j++) {
      const sender = anyNode();
      const chosen = sender === recipient ? null : clientRoute(sender);
      if (!chosen) continue;
      for (const tally of tallies) {
        const route = tally.draw(sender, recipient);
        tally.pairs++;
        if (!route) continue;
        if (route.join() === chosen.route.join()) tally.same++;
        if (Math.abs((chosen.scoreOf(route) ?? Infinity) - chosen.score) < 1e-6) tally.sameOrTied++;
      }
    }
  }
  return tallies;
}

/** Draws one of the engine's own routes for a pair, by giving that sender all the prior weight. */
function engineRouter(topology: Topology, settings: Settings) {
  const graph = graphOf(topology, settings);
  const routes = new Routes(graph, { ...settings, about: 'recipient' });
  const ties = createRandom(SEED, 'ties');
  return (sender: string, recipient: string) => {
    const [from, to] = [sender, recipient].map((id) => graph.indexOfId.get(id));
    if (from === undefined || to === undefined) return null;
    const [senders, recipients] = [from, to].map((node) =>
      new Float64Array(graph.nodeCount).fill(1, node, node + 1),
    );
    const nobody = new Uint8Array(graph.nodeCount);
    const view = modelOnRoutes(routes, { senders, recipients }).against(nobody);
    return view.sent[to] > 0 ? view.draw(ties, to).path.map((node) => graph.ids[node]) : null;
  };
}
