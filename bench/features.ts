// Times each feature through the library, the command line and the page, on a small and a large
// input. ANONSCOPE_ONLY=wallets,Sybils runs only the rows whose names hold one of those words.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { inLibrary, inPage, inTerminal, type Timing } from './features/shells';
import { FEATURES } from './features/table';
import { formatMs, lacksSnapshots, type Row } from './measure';
import { withBrowser } from './page/browser';

const only = process.env.ANONSCOPE_ONLY?.split(',') ?? [''];

const inWords = (shell: string, { wallMs, cpuMs }: Timing) =>
  `${shell} ${formatMs(wallMs)} (CPU ${formatMs(cpuMs)})`.padEnd(32);

export async function run(): Promise<Row[]> {
  const folder = mkdtempSync(join(tmpdir(), 'anonscope-features-'));
  const rows: Row[] = [];
  await withBrowser(async (visit) => {
    for (const feature of FEATURES) {
      for (const input of feature.inputs) {
        const work = `${feature.name}: ${input.name}`;
        if (!only.some((word) => work.includes(word))) continue;
        if (input.needsSnapshots && lacksSnapshots) {
          rows.push({ work, figure: 'skipped: needs the snapshots' });
          continue;
        }
        const trial = { ...feature, ...(await input.prepare(folder, feature)) };
        const figures = [
          inWords('library', await inLibrary(trial)),
          inWords('terminal', inTerminal(trial)),
          inWords('page', await visit((page) => inPage(page, trial))),
        ];
        rows.push({ work, figure: figures.join('') });
      }
    }
  }).finally(() => rmSync(folder, { recursive: true }));
  return rows;
}
