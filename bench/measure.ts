import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { snapshotPath } from '../test/support/snapshots';

export { lacksSnapshots, snapshotPath } from '../test/support/snapshots';

export interface Row {
  work: string;
  /** What was measured, with its unit. */
  figure: string;
  /** The peer's figure or the ratio to it, from the same run. */
  against?: string;
  target?: string;
  met?: boolean;
}

/** CPU time of the whole process, so the compiler's and collector's threads count too. */
export async function cpuMs(work: () => unknown): Promise<number> {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

export async function wallMs(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** The median CPU time of several runs; `work` is told which run it is. */
export async function medianCpuMs(runs: number, work: (run: number) => unknown): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < runs; run++) times.push(await cpuMs(() => work(run)));
  return median(times);
}

export function formatMs(ms: number): string {
  return ms >= 1000 ? `${(ms / 1000).toFixed(2)} s` : `${Number(ms.toPrecision(3))} ms`;
}

export function formatRatio(ratio: number): string {
  return `${Number(ratio.toPrecision(3)).toLocaleString('en')}×`;
}

export function snapshotFiles(...names: string[]) {
  return names.map((name) => ({ name, bytes: readFileSync(snapshotPath(name)) }));
}

/** Runs a peer written in Python, with JSON in and out. ANONSCOPE_PYTHON names the Python. */
export function runPython(script: URL, input: unknown) {
  const python = process.env.ANONSCOPE_PYTHON ?? '/usr/bin/python3';
  const options = { input: JSON.stringify(input), encoding: 'utf8' as const };
  return JSON.parse(execFileSync(python, [fileURLToPath(script)], options));
}
