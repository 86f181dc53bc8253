import { readFileSync } from 'node:fs';
import { layoutFrames } from '../src/engine/layout/layout';
import { generate, parseSpec } from '../src/engine/networks/generators';
import { SYNTHETIC_NETWORKS, syntheticPath } from '../src/engine/networks/synthetic';
import { readSynthetic } from '../src/workers/tasks/networks';
import { cpuMs, formatMs, medianCpuMs, type Row } from './measure';

const AT_THE_LIMIT = 'k-out:60000:20';

export async function run(): Promise<Row[]> {
  const rows: Row[] = [];
  const add = (work: string, ms: number) => rows.push({ work, figure: formatMs(ms) });
  const addLayout = async (name: string, { topology }: ReturnType<typeof generate>) => {
    const frames = layoutFrames(topology);
    add(`Lay out ${name}: first frame`, await cpuMs(() => frames.next()));
    add(`Lay out ${name}: the rest`, await cpuMs(() => [...frames]));
  };

  for (const network of SYNTHETIC_NETWORKS) {
    const bytes = readFileSync(new URL(`../public/${syntheticPath(network)}`, import.meta.url));
    add(`Read ${network.name}`, await medianCpuMs(3, () => readSynthetic(null, bytes)));
    await addLayout(network.name, await readSynthetic(null, bytes));
  }
  for (const spec of ['k-out:6000:20', AT_THE_LIMIT]) {
    add(`Generate ${spec}`, await medianCpuMs(3, () => generate(parseSpec(spec), 1)));
  }
  await addLayout(AT_THE_LIMIT, generate(parseSpec(AT_THE_LIMIT), 1));
  return rows;
}
