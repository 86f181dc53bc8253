import { readNetwork } from '../src/engine/files/readNetwork';
import type { Topology } from '../src/engine/graph/topology';
import { growTopology } from '../src/engine/scenario/additions';
import { DEFAULT_SETTINGS, type Settings } from '../src/engine/schemes/settings';
import { analyze } from '../src/workers/jobs/analyze';
import { withBuiltPool } from './builtPool';
import {
  cpuMs,
  formatMs,
  formatRatio,
  lacksSnapshots,
  median,
  type Row,
  snapshotFiles,
} from './measure';

const RUNS = 3;
const RECIPIENT = { about: 'recipient' } as const;
const ECLAIR = { ...RECIPIENT, cost: 'eclair' } as const;
const HIDDEN = { timelock: 'hidden' } as const;

/** The work, its settings, those that it is measured against, and the ratio allowed. */
const CASES: [string, Partial<Settings>, Partial<Settings>, number][] = [
  ["The recipient's timelock", RECIPIENT, { ...RECIPIENT, ...HIDDEN }, 1.5],
  ["The recipient's timelock, with Eclair's padding", ECLAIR, { ...ECLAIR, ...HIDDEN }, 3],
  ["The sender's timelock", { timelock: 'seen' }, {}, 1.5],
  ['20,000 wallets', { wallets: 20_000 }, {}, 1.5],
];

/** CPU time on a new worker: to the first exact result, and for the same with one more adversary. */
function timesOf(loaded: Topology, changes: Partial<Settings>) {
  const settings = { ...DEFAULT_SETTINGS, ...changes };
  return withBuiltPool(1, async (pool) => {
    // A copy, so that nothing is remembered from the run before.
    let topology = { ...loaded };
    let count = 0;
    const first = await cpuMs(async () => {
      topology = growTopology(topology, [], settings);
      const asked = { topology, settings, adversaries: { by: 'degree', share: 0.01 } } as const;
      count = (await analyze(pool, asked)).adversaries.length;
    });
    const adversaries = { by: 'degree', count: count + 1 } as const;
    return { first, click: await cpuMs(() => analyze(pool, { topology, settings, adversaries })) };
  });
}

/** What the timelock and wallets add to an analysis of the 2026 snapshot, with default settings. */
export async function run(): Promise<Row[]> {
  if (lacksSnapshots) return [];
  const { topology } = await readNetwork(
    snapshotFiles('cln_gossmap_2026-02-03.compressed', 'cln_gossmap_2026-02-03_node-map.xz'),
  );
  const rows: Row[] = [];
  for (const [work, settings, without, most] of CASES) {
    const pairs: Awaited<ReturnType<typeof timesOf>>[][] = [];
    for (let run = 0; run < RUNS; run++) {
      pairs.push([await timesOf(topology, settings), await timesOf(topology, without)]);
    }
    const compared = (kind: 'first' | 'click') => {
      const [ms, baseMs] = [0, 1].map((side) => median(pairs.map((pair) => pair[side][kind])));
      const against = `${formatRatio(ms / baseMs)} the ${formatMs(baseMs)} without`;
      return { row: { figure: formatMs(ms), against }, met: ms <= most * baseMs };
    };
    const { row, met } = compared('first');
    rows.push(
      { work: `${work}, 2026: first result`, ...row, target: `${most}×`, met },
      { work: '  one more adversary', ...compared('click').row },
    );
  }
  return rows;
}
