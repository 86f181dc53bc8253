import { readNetwork } from '../src/engine/files/readNetwork';
import { usableGraph } from '../src/engine/graph/usableGraph';
import { createRandom, randomIndex } from '../src/engine/random';
import { arcCosts } from '../src/engine/schemes/lightning/costs/arcCosts';
import { FULL_FORMULAS } from './clients/formulas';
import { type Channels, channelsOf, fullRouter, sumRouter } from './clients/routers';
import { lacksSnapshots, type Row, snapshotFiles } from './measure';

const SEED = 1;
const AMOUNTS_SAT = [100, 100_000];
const RECIPIENTS = 100;
const SENDERS_EACH = 20;

type Client = keyof typeof FULL_FORMULAS;

/** How often the model's sum of costs picks the route that a client's full formula picks. */
export async function run(): Promise<Row[]> {
  if (lacksSnapshots) return [];
  const { topology } = await readNetwork(snapshotFiles('cln_listchannels_2021-04-16.json.gz'));
  return AMOUNTS_SAT.flatMap((amountSat) => {
    const channels = channelsOf(usableGraph(topology, amountSat), amountSat);
    return (Object.keys(FULL_FORMULAS) as Client[]).map((client) => {
      const [own, paper] = agreement(channels, client, amountSat);
      const percent = (count: number) => `${((100 * count) / own.pairs).toFixed(1)}%`;
      return {
        work: `Cost ${client} against its full formula, ${amountSat.toLocaleString('en')} sat, 2021`,
        figure: `${percent(own.sameOrTied)} same or tied, ${percent(own.same)} same, of ${own.pairs} pairs`,
        against: `cost paper: ${percent(paper.sameOrTied)} same or tied`,
      };
    });
  });
}

/** A client breaks its own ties arbitrarily, so a route with the same score counts as its choice. */
function agreement(channels: Channels, client: Client, amountSat: number) {
  const { graph } = channels;
  const passes = FULL_FORMULAS[client](graph, channels.amountMsat);
  const tallies = [client, 'paper' as const].map((cost) => ({
    sum: arcCosts(graph, cost, amountSat),
    pairs: 0,
    same: 0,
    sameOrTied: 0,
  }));
  const pairs = createRandom(SEED, 'pairs');
  const ties = createRandom(SEED, 'ties');
  for (let i = 0; i < RECIPIENTS; i++) {
    const recipient = randomIndex(pairs, graph.nodeCount);
    const clientRoute = fullRouter(channels, passes, recipient);
    const routers = tallies.map(({ sum }) => sumRouter(channels, sum, recipient, ties));
    for (let j = 0; j < SENDERS_EACH; j++) {
      const sender = randomIndex(pairs, graph.nodeCount);
      const chosen = sender === recipient ? null : clientRoute(sender);
      if (!chosen) continue;
      tallies.forEach((tally, index) => {
        const route = routers[index](sender);
        tally.pairs++;
        if (route.join() === chosen.arcs.join()) tally.same++;
        if (Math.abs((chosen.scoreOf(route) ?? Infinity) - chosen.score) < 1e-6) tally.sameOrTied++;
      });
    }
  }
  return tallies;
}
