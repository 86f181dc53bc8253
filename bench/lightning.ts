import { readNetwork } from '../src/engine/files/readNetwork';
import type { Topology } from '../src/engine/graph/topology';
import { usableGraph } from '../src/engine/graph/usableGraph';
import { generate, parseSpec } from '../src/engine/networks/generators';
import { createRandom, shuffle } from '../src/engine/random';
import type { Adversaries } from '../src/engine/scenario/adversaries';
import { inWorld } from '../src/engine/schemes/lightning/assumptions';
import { arcCosts } from '../src/engine/schemes/lightning/costs/arcCosts';
import { DEFAULT_SETTINGS, type Settings } from '../src/engine/schemes/settings';
import { analyze } from '../src/workers/jobs/analyze';
import { listObservations, measureExposure } from '../src/workers/jobs/inspect';
import { reportOnNode, suggestChannels } from '../src/workers/jobs/questions';
import { withBuiltPool } from './builtPool';
import {
  cpuMs,
  formatMs,
  formatRatio,
  lacksSnapshots,
  median,
  medianCpuMs,
  type Row,
  runPython,
  snapshotFiles,
  wallMs,
} from './measure';

const SNAPSHOTS = {
  2020: ['cloth_2020_edges_ln.csv', 'cloth_2020_channels_ln.csv'],
  2021: ['cln_listchannels_2021-04-16.json.gz'],
  2026: ['cln_gossmap_2026-02-03.compressed', 'cln_gossmap_2026-02-03_node-map.xz'],
};
const CLICKS = 21;
const TOP_PERCENT: Adversaries = { by: 'degree', share: 0.01 };

const question = (
  topology: Topology,
  change: Partial<Settings> = {},
  adversaries = TOP_PERCENT,
) => ({
  topology,
  settings: { ...inWorld(DEFAULT_SETTINGS, 'paper'), ...change },
  adversaries,
});

function scipyMs(topology: Topology): number {
  const graph = usableGraph(topology, 1);
  const { costs } = arcCosts(graph, 'paper', 1);
  const input = { offsets: [...graph.offsets], heads: [...graph.heads], costs: [...costs] };
  return runPython(new URL('scipy_all_pairs.py', import.meta.url), input).ms;
}

/** From a loaded graph to an exact result, on new workers each time. */
async function firstResultMs(asked: ReturnType<typeof question>, clock = cpuMs, workers = 1) {
  const times: number[] = [];
  for (let run = 0; run < 3; run++) {
    times.push(await withBuiltPool(workers, (pool) => clock(() => analyze(pool, asked))));
  }
  return median(times);
}

const faster = (work: string, ms: number, peerMs: number, target: number): Row => ({
  work,
  figure: formatMs(ms),
  against: `${formatRatio(peerMs / ms)} faster than SciPy`,
  target: `${target}×`,
  met: peerMs / ms >= target,
});

const within = (work: string, ms: number, baseMs: number, base: string, most?: number): Row => ({
  work,
  figure: formatMs(ms),
  against: `${formatRatio(ms / baseMs)} ${base}`,
  ...(most && { target: `${most}×`, met: ms <= most * baseMs }),
});

async function clickRows(topology: Topology, peerMs: number, isDetailed: boolean): Promise<Row[]> {
  return withBuiltPool(1, async (pool) => {
    const { adversaries } = await analyze(pool, question(topology));
    const { ids, degree } = usableGraph(topology, 1);
    const honest = ids.filter((id, node) => degree[node] > 1 && !adversaries.includes(id));
    const others = shuffle(honest, createRandom(1), CLICKS);
    const clickMs = await medianCpuMs(CLICKS, (run) =>
      analyze(pool, question(topology, {}, [...adversaries, others[run]])),
    );
    const rows = [faster('  one more adversary', clickMs, peerMs, 100)];
    if (!isDetailed) return rows;

    const inspection = { ...question(topology), adversaries };
    const clicks = async (work: string, task: (run: number) => unknown, most?: number) =>
      rows.push(within(work, await medianCpuMs(5, task), clickMs, 'a click', most));
    await clicks('  the 50 likeliest observations', () =>
      listObservations(pool, inspection, { limit: 50 }),
    );
    await clicks('  a search of the observations', (run) =>
      listObservations(pool, inspection, { limit: 50, search: others[run] }),
    );
    await clicks("  every node's exposure", () => measureExposure(pool, inspection));
    await clicks("  one node's report", (run) => reportOnNode(pool, inspection, others[run]), 2);
    const pick = (run: number) =>
      pool.run('analysis.nextGreedy', topology, { settings: inspection.settings, chosen: [run] });
    await clicks('  an early greedy pick (the dearest)', pick, 2);
    await clicks('  1% of random adversaries', (seed) =>
      analyze(pool, question(topology, { seed }, { by: 'random', share: 0.01 })),
    );
    return rows;
  });
}

async function featureRows(topology: Topology, defaultMs: number): Promise<Row[]> {
  const rows: Row[] = [];
  for (const cost of ['lnd', 'cln', 'eclair', 'ldk'] as const) {
    const ms = await firstResultMs(question(topology, { cost }));
    rows.push(within(`  first result, cost ${cost}`, ms, defaultMs, "the paper's cost", 1.5));
  }
  const recipientMs = await firstResultMs(question(topology, { about: 'recipient' }));
  rows.push(within('  first result, about the recipient', recipientMs, defaultMs, 'the sender'));

  const suggestionMs = await withBuiltPool(2, async (pool) => {
    const { adversaries } = await analyze(pool, question(topology));
    const node = usableGraph(topology, 1).ids.find((id) => !adversaries.includes(id)) as string;
    return wallMs(() =>
      suggestChannels(pool, { ...question(topology), adversaries }, { node, count: 2 }),
    );
  });
  const work = '  first two channel suggestions, wall time on 2 workers';
  return [
    ...rows,
    { work, figure: formatMs(suggestionMs), target: '5 s', met: suggestionMs <= 5000 },
  ];
}

async function scalingRow(work: string, topology: Topology): Promise<Row> {
  const one = await firstResultMs(question(topology), wallMs, 1);
  const two = await firstResultMs(question(topology), wallMs, 2);
  const against = `${formatRatio(one / two)} faster than one`;
  return { work, figure: formatMs(two), against, target: '1.7×', met: one / two >= 1.7 };
}

async function stemRow(peerMs: number): Promise<Row> {
  const placements = 1000;
  const topology = generate(parseSpec('k-out:1000:8'), 1).topology;
  const asked = question(
    topology,
    { scheme: 'dandelion++', placements },
    { by: 'random', share: 0.01 },
  );
  const ms = (await firstResultMs(asked)) / placements;
  return faster('Dandelion++, 1,000 nodes, 1%, a placement (SciPy on 2021)', ms, peerMs, 3000);
}

export async function run(): Promise<Row[]> {
  if (lacksSnapshots)
    return [{ work: 'Real snapshots', figure: 'skipped: ../shared/snapshots is absent' }];
  const rows: Row[] = [];
  for (const [year, files] of Object.entries(SNAPSHOTS)) {
    const { topology } = await readNetwork(snapshotFiles(...files));
    const peerMs = scipyMs(topology);
    const firstMs = await firstResultMs(question(topology));
    rows.push(
      { work: `${year}: SciPy, all-pairs distances`, figure: formatMs(peerMs) },
      faster('  first exact result', firstMs, peerMs, 10),
      ...(await clickRows(topology, peerMs, year === '2021')),
      await scalingRow('  first result, wall time on 2 workers', topology),
    );
    if (year === '2021')
      rows.push(...(await featureRows(topology, firstMs)), await stemRow(peerMs));
  }
  const files = snapshotFiles(
    'cln_gossmap_2024-09-22.compressed',
    'cln_gossmap_2024-09-22_node-map.xz',
  );
  rows.push(
    await scalingRow(
      '2024: first result, wall time on 2 workers',
      (await readNetwork(files)).topology,
    ),
  );
  return rows;
}
