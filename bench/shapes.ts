import { generate, parseSpec } from '../src/engine/networks/generators';
import { DEFAULT_SETTINGS } from '../src/engine/schemes/settings';
import { analyze } from '../src/workers/jobs/analyze';
import { withBuiltPool } from './builtPool';
import { cpuMs, formatMs, type Row } from './measure';

/** Graphs unlike Lightning, each small and then larger, to show how the time grows. */
const SPECS = [
  ['scale-free:1000:2', 'scale-free:10000:2'],
  ['random:500:10', 'random:5000:10'],
  ['random:5000:0.9', 'random:50000:0.9'],
  ['balanced:500:10', 'balanced:5000:10'],
  ['grid:20:20', 'grid:70:70'],
  ['ring:1000', 'ring:10000'],
  ['star:5000', 'star:50000'],
  ['complete:300', 'complete:1000'],
].flat();

export async function run(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const spec of SPECS) {
    const { topology } = generate(parseSpec(spec), 1);
    const question = {
      topology,
      settings: DEFAULT_SETTINGS,
      adversaries: { by: 'degree', share: 0.01 } as const,
    };
    let payments = 0;
    const ms = await withBuiltPool(1, (pool) =>
      cpuMs(async () => {
        payments = (await analyze(pool, question)).transactions;
      }),
    );
    const against = `${Math.round((1e6 * ms) / payments)} ns a payment`;
    rows.push({ work: `Lightning on ${spec}, first exact result`, figure: formatMs(ms), against });
  }
  return rows;
}
