import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { lacksSnapshots, type Row, snapshotPath } from './measure';

const MAIN = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));
const FILES = ['cln_gossmap_2024-09-22.compressed', 'cln_gossmap_2024-09-22_node-map.xz'];
const LIMIT_MB = 1000;

/** Loaded before the command. Workers are threads, so the process's peak includes them. */
const PRINT_PEAK_KIB = `data:text/javascript,
  import { isMainThread } from 'node:worker_threads';
  if (isMainThread) process.on('exit', () => console.log(process.resourceUsage().maxRSS));`;

export async function run(): Promise<Row[]> {
  if (lacksSnapshots) return [{ work: 'Peak memory', figure: 'skipped without the snapshots' }];
  const command = ['analyze', ...FILES.map(snapshotPath), '--adversaries', 'degree:1%'];
  const output = execFileSync(process.execPath, ['--import', PRINT_PEAK_KIB, MAIN, ...command]);
  const peakMb = (Number(String(output).trimEnd().split('\n').at(-1)) * 1024) / 1e6;
  return [
    {
      work: 'Peak memory of analyze, 2024 snapshot, top 1% by degree',
      figure: `${peakMb.toFixed(0)} MB`,
      target: 'under 1 GB',
      met: peakMb < LIMIT_MB,
    },
  ];
}
