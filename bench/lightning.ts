import { topNodes } from '../src/engine/analysis/placement';
import { readNetwork } from '../src/engine/files/readNetwork';
import type { Topology } from '../src/engine/graph/topology';
import { createRandom, shuffle } from '../src/engine/random';
import type { Adversaries } from '../src/engine/scenario/adversaries';
import { graphOf } from '../src/engine/schemes/graphOf';
import { arcCosts } from '../src/engine/schemes/lightning/costs/arcCosts';
import { DEFAULT_SETTINGS, type Settings } from '../src/engine/schemes/settings';
import { analyze } from '../src/workers/jobs/analyze';
import { listObservations, measureExposure } from '../src/workers/jobs/inspect';
import { reportOnNode } from '../src/workers/jobs/questions';
import type { Pool } from '../src/workers/pool/pool';
import { withBuiltPool } from './builtPool';
import {
  cpuMs,
  formatMs,
  formatRatio,
  lacksSnapshots,
  medianCpuMs,
  type Row,
  runPython,
  snapshotFiles,
  wallMs,
} from './measure';

const SNAPSHOTS = {
  2021: ['cln_listchannels_2021-04-16.json.gz'],
  2024: ['cln_gossmap_2024-09-22.compressed', 'cln_gossmap_2024-09-22_node-map.xz'],
  2026: ['cln_gossmap_2026-02-03.compressed', 'cln_gossmap_2026-02-03_node-map.xz'],
};
/** Each is added and taken back. Both numbers are even. */
const CLICKED = { hubs: 40, random: 10 };
const TOP_PERCENT: Adversaries = { by: 'degree', share: 0.01 };

const question = (
  topology: Topology,
  change: Partial<Settings> = {},
  adversaries = TOP_PERCENT,
) => ({ topology, settings: { ...DEFAULT_SETTINGS, ...change }, adversaries });

function scipy(topology: Topology): { ms: number; version: string } {
  const graph = graphOf(topology, DEFAULT_SETTINGS);
  const { costs } = arcCosts(graph, DEFAULT_SETTINGS.cost, DEFAULT_SETTINGS.amount);
  const input = { offsets: [...graph.offsets], heads: [...graph.heads], costs: [...costs] };
  return runPython(new URL('scipy_all_pairs.py', import.meta.url), input);
}

const faster = (work: string, ms: number, peerMs: number, target: number): Row => ({
  work,
  figure: formatMs(ms),
  against: `${formatRatio(peerMs / ms)} faster than SciPy`,
  target: `${target}×`,
  met: peerMs / ms >= target,
});

const within = (work: string, ms: number, mostMs: number): Row => ({
  work,
  figure: formatMs(ms),
  target: formatMs(mostMs),
  met: ms <= mostMs,
});

async function clickRows(pool: Pool, topology: Topology, adversaries: string[], peerMs: number) {
  const { ids, degree } = graphOf(topology, DEFAULT_SETTINGS);
  const byDegree = Array.from(topNodes(degree, ids.length), (node) => ids[node]);
  const honest = byDegree.filter((id) => !adversaries.includes(id));
  const ask = (added: string[]) =>
    analyze(pool, question(topology, {}, [...adversaries, ...added]));
  // Nodes go in twos, so that no click undoes the one before: that answer would be remembered.
  const clickMs = (nodes: string[]) =>
    medianCpuMs(2 * nodes.length, (run) => {
      const [one, other] = nodes.slice(2 * (run >> 2));
      return ask([[one], [one, other], [other], []][run % 4]);
    });
  const hubs = honest.slice(0, CLICKED.hubs);
  const others = shuffle(honest, createRandom(1), CLICKED.random).slice(0, CLICKED.random);
  const rows = [
    faster('  a click on a well connected node', await clickMs(hubs), peerMs, 150),
    faster('  a click on a random node', await clickMs(others), peerMs, 150),
  ];
  await ask([hubs[0]]);
  rows.push({ work: '  undoing the latest click', figure: formatMs(await cpuMs(() => ask([]))) });
  const inspection = { ...question(topology), adversaries };
  const passes = {
    'the 50 likeliest observations': () => listObservations(pool, inspection, { limit: 50 }),
    "every node's exposure": () => measureExposure(pool, inspection),
    "one node's report": () => reportOnNode(pool, inspection, hubs[0]),
  };
  for (const [work, pass] of Object.entries(passes)) {
    rows.push({ work: `  ${work}`, figure: formatMs(await cpuMs(pass)) });
  }
  return rows;
}

async function goingBackRow(pool: Pool, topology: Topology): Promise<Row> {
  await analyze(pool, question(topology, { amount: 50_000 }));
  let met = true;
  const onProgress = ({ stage }: { stage: string }) => {
    met &&= stage !== 'routes';
  };
  const ms = await cpuMs(() => analyze(pool, question(topology), { onProgress }));
  return { work: '  back from another amount', figure: formatMs(ms), target: 'no routes', met };
}

/** A copy of the network is new to the worker, which has only its compiled code to gain from. */
async function compiledRow(pool: Pool, topology: Topology, peerMs: number): Promise<Row> {
  const ms = await cpuMs(() => analyze(pool, question({ ...topology })));
  return faster('  first exact result, on a worker that has run before', ms, peerMs, 5);
}

/** What a user waits for, on two new workers. */
function waitingRows(topology: Topology): Promise<Row[]> {
  return withBuiltPool(2, async (pool) => {
    const start = performance.now();
    let estimateMs = 0;
    const exactMs = await wallMs(() =>
      analyze(pool, question(topology), {
        estimatesEarly: true,
        onProgress(progress) {
          const isRough = progress.stage === 'routes' && progress.roughlyIntercepted !== undefined;
          const isPartial = progress.stage === 'analysis' && progress.estimate;
          if (isRough || isPartial) estimateMs ||= performance.now() - start;
        },
      }),
    );
    return [
      within('  first estimate, wall time on 2 workers', estimateMs || exactMs, 1000),
      { work: '  first exact result, wall time on 2 workers', figure: formatMs(exactMs) },
    ];
  });
}

async function snapshotRows(year: string, topology: Topology): Promise<Row[]> {
  const peer = scipy(topology);
  const rows = await withBuiltPool(1, async (pool) => {
    let adversaries: string[] = [];
    const firstMs = await cpuMs(async () => {
      ({ adversaries } = await analyze(pool, question(topology)));
    });
    return [
      { work: `${year}: SciPy ${peer.version}, all-pairs distances`, figure: formatMs(peer.ms) },
      faster('  first exact result', firstMs, peer.ms, 5),
      ...(await clickRows(pool, topology, adversaries, peer.ms)),
      ...(year === '2026' ? [await goingBackRow(pool, topology)] : []),
      await compiledRow(pool, topology, peer.ms),
    ];
  });
  return [...rows, ...(await waitingRows(topology))];
}

async function fiveRoutesRow(topology: Topology): Promise<Row> {
  const asked = question(topology, { cost: 'eclair', routes: 5 });
  const ms = await withBuiltPool(1, (pool) => cpuMs(() => analyze(pool, asked)));
  return within('2026: first exact result, Eclair with 5 routes', ms, 60_000);
}

/** ANONSCOPE_ONLY names the parts to run, as in "2021,2026" or "eclair". */
export async function run(): Promise<Row[]> {
  if (lacksSnapshots)
    return [{ work: 'Real snapshots', figure: 'skipped: ../shared/snapshots is absent' }];
  const isWanted = (part: string) => process.env.ANONSCOPE_ONLY?.includes(part) ?? true;
  const read = async (files: string[]) => (await readNetwork(snapshotFiles(...files))).topology;
  const rows: Row[] = [];
  for (const [year, files] of Object.entries(SNAPSHOTS)) {
    if (isWanted(year)) rows.push(...(await snapshotRows(year, await read(files))));
  }
  if (isWanted('eclair')) rows.push(await fiveRoutesRow(await read(SNAPSHOTS[2026])));
  return rows;
}
