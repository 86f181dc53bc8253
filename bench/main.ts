// Runs every benchmark, or those named: npm run bench -- lightning mixes
import { spawnSync } from 'node:child_process';
import { availableParallelism, cpus } from 'node:os';
import { aligned } from '../src/report/results/plainText';
import type { Row } from './measure';

const SUITES = [
  'lightning',
  'realLife',
  'myNode',
  'shapes',
  'stems',
  'rules',
  'sybils',
  'sweeps',
  'bestRoutes',
  'clients',
  'mixes',
  'import',
  'networks',
  'storage',
  'firstLoad',
  'page',
  'nodes',
  'features',
  'waits',
  'memory',
];

const names = process.argv.length > 2 ? process.argv.slice(2) : SUITES;
const unknown = names.find((name) => !SUITES.includes(name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${SUITES.join(', ')}.`);
  process.exit(1);
}

if (names.length > 1) {
  console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.version}`);
  // A process each, so that no suite inherits another's compiled code or garbage.
  for (const name of names) {
    const args = [...process.execArgv, process.argv[1], name];
    process.exitCode ||= spawnSync(process.execPath, args, { stdio: 'inherit' }).status;
  }
} else {
  const rows: Row[] = await (await import(`./${names[0]}.ts`)).run();
  const cells = rows.map(({ work, figure, against = '', target = '', met }) => [
    work,
    figure,
    against,
    target && `${met ? 'meets' : 'MISSES'} ${target}`,
  ]);
  console.log(['', names[0], ...aligned(cells)].join('\n  '));
}
