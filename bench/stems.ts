import { betterByDegree, greedyPick } from '../src/engine/analysis/greedy';
import { interceptedSums, sumOverall } from '../src/engine/analysis/overall';
import { randomNodes } from '../src/engine/analysis/placement';
import { viewOf } from '../src/engine/analysis/study';
import { summarize, Tally } from '../src/engine/analysis/tally';
import type { Topology } from '../src/engine/graph/topology';
import { generate, parseSpec } from '../src/engine/networks/generators';
import { graphOf } from '../src/engine/schemes/graphOf';
import { DEFAULT_SETTINGS, type Settings } from '../src/engine/schemes/settings';
import { finish } from '../src/engine/steps';
import { topologyOf } from '../test/support/topologies';
import { cpuMs, formatMs, type Row } from './measure';

const network = (spec: string) => generate(parseSpec(spec), 1).topology;

function placer(topology: Topology, share: number, options: Partial<Settings> = {}) {
  const settings: Settings = { ...DEFAULT_SETTINGS, scheme: 'dandelion++', ...options };
  const graph = graphOf(topology, settings);
  const count = Math.max(1, Math.round(share * graph.nodeCount));
  return (placement: number) =>
    viewOf(graph, settings, randomNodes(graph.nodeCount, count, 1, placement));
}

/** The mean CPU time of one exact placement: Dandelion++, 1,000 nodes, 1% adversaries. */
export async function placementMs(): Promise<number> {
  const place = placer(network('k-out:1000:8'), 0.01);
  const placements = 500;
  const analyse = () => {
    for (let placement = 0; placement < placements; placement++) summarize(place(placement));
  };
  analyse();
  return (await cpuMs(analyse)) / placements;
}

async function awkward(work: string, place: ReturnType<typeof placer>): Promise<Row> {
  const tally = new Tally('shannon');
  let parts = 1;
  const ms = await cpuMs(() => {
    const view = place(0);
    parts = view.parts;
    for (let part = 0; part < parts; part++) tally.addPart(view, part);
  });
  return { work, figure: formatMs(ms), against: `${parts} ${parts === 1 ? 'part' : 'parts'}` };
}

async function overall(work: string, place: ReturnType<typeof placer>): Promise<Row> {
  const view = place(0);
  const known = view.isAllBroadcast ? undefined : interceptedSums(summarize(view));
  const ms = await cpuMs(() => finish(sumOverall(view, { known })));
  return { work: `Over all transactions: ${work}`, figure: formatMs(ms) };
}

async function worstCase(topology: Topology, count: number): Promise<Row> {
  const settings: Settings = { ...DEFAULT_SETTINGS, scheme: 'diffusion' };
  const graph = graphOf(topology, settings);
  const chosen: number[] = [];
  const ms = await cpuMs(() => {
    while (chosen.length < count) chosen.push(greedyPick(graph, settings, chosen).node);
    betterByDegree(graph, settings, chosen);
  });
  return { work: `Worst case under diffusion, ${count} of 5,000 nodes`, figure: formatMs(ms) };
}

export async function run(): Promise<Row[]> {
  const onePlacement = formatMs(await placementMs());
  const [small, large, ring] = ['k-out:1000:8', 'k-out:50000:8', 'ring:50000'].map(network);
  const leaves = Array.from({ length: 50_000 }, (_, leaf) => `leaf ${leaf}`);
  const star = topologyOf(
    leaves.flatMap((leaf) => [
      ['hub', leaf, 1],
      [leaf, 'hub', 1],
    ]),
  );
  const middling = network('k-out:5000:8');
  const all = { successors: 'all' } as const;
  return [
    { work: 'Dandelion++, 1,000 nodes, 1%, one placement', figure: onePlacement },
    await awkward(
      'Dandelion, ring of 50,000, one adversary',
      placer(ring, 0, { scheme: 'dandelion' }),
    ),
    await awkward('Ring of 50,000, one adversary, pf 0.99', placer(ring, 0, { pf: 0.99 })),
    await awkward('Star of 50,000, 1%, all successors', placer(star, 0.01, all)),
    await awkward(
      'Complete graph of 500, 1%, all successors',
      placer(network('complete:500'), 0.01, all),
    ),
    await awkward('50,000 nodes, 1%', placer(large, 0.01)),
    await awkward('50,000 nodes, 50%, pf 0.99', placer(large, 0.5, { pf: 0.99 })),
    await awkward(
      '1,000 nodes, 10%, 8 successors, no loops',
      placer(small, 0.1, { ...all, loops: 'fluff' }),
    ),
    await awkward('Diffusion, 1,000 nodes, 1%', placer(small, 0.01, { scheme: 'diffusion' })),
    await awkward('Crowds, 50,000 members, 10%', placer(ring, 0.1, { scheme: 'crowds' })),
    await overall('Dandelion++, 1,000 nodes, 10%', placer(small, 0.1)),
    await overall('Dandelion++, 20,000 nodes, 1%', placer(network('k-out:20000:8'), 0.01)),
    await overall('Monero, 5,000 nodes, 3%', placer(middling, 0.03, { scheme: 'monero' })),
    await overall('diffusion, 5,000 nodes, 3%', placer(middling, 0.03, { scheme: 'diffusion' })),
    await worstCase(middling, 150),
  ];
}
