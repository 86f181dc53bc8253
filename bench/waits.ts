// Sets the time that a run announces beside the time that it takes, in the terminal on one worker.
// ANONSCOPE_ONLY=greedy,linked runs only the rows whose names hold one of those words.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { formatMs, type Row } from './measure';
import { MAIN } from './page/browser';

const peers = (nodes: number, scheme: string, adversaries = 'random:5%') =>
  `--generate k-out:${nodes}:8 --scheme ${scheme} --adversaries ${adversaries}`;
const LIGHTNING = '--network synthetic-6000';
const BATCH = Array.from({ length: 40 }, (_, set) => `--adversaries degree:${20 + 10 * set}`).join(
  ' ',
);

const RUNS = {
  'An analysis, and then overall': `analyze ${peers(30_000, 'dandelion++')} --broadcast diffusion`,
  'Placements, and then overall': `analyze ${peers(1000, 'dandelion++')} --placements 30 --overall`,
  'A greedy choice': `analyze ${peers(2000, 'dandelion++', 'greedy:80')}`,
  'A choice by betweenness': `analyze ${peers(7500, 'dandelion', 'betweenness:20')}`,
  'Greedy Sybils': `analyze ${LIGHTNING} --sybils 2 --sybil-links 10 --sybil-targets greedy`,
  'Routes that outgrow memory': 'analyze --generate ring:20000',
  'Tied routes that outgrow memory': 'analyze --generate k-out:13000:3 --json',
  'A batch of 40 short runs': `analyze ${LIGHTNING} --json ${BATCH}`,
  'All about one node': `node ${LIGHTNING} --node Tuvesa --alone --suggest --clients`,
  'The node table': `nodes ${peers(2500, 'clover')}`,
  'Linked transactions': `linked ${peers(10_000, 'diffusion', 'random:3%')}`,
  'A comparison': `compare ${peers(15_000, 'diffusion')} --versus scheme=dandelion++ adversaries=random:20% broadcast=diffusion`,
  'A figure of two panels': 'sweep --figure 5 --placements 1500 --lead intercepted',
  'Every attack on a mix':
    'disclose --users 1000 --rounds 400 --round-size 100 --attack black-box --compare',
  'The sampler, and every attack':
    'disclose --users 200 --rounds 300 --round-size 50 --prior 1 --compare',
  'Short: Lightning': `analyze ${LIGHTNING}`,
  'Short: Dandelion++': `analyze ${peers(10_000, 'dandelion++')}`,
  'Short: a greedy choice': `analyze ${peers(3000, 'dandelion', 'greedy:60')}`,
};

const only = process.env.ANONSCOPE_ONLY?.split(',') ?? [''];

/** Between these, a run may speak or not. */
const QUIET_MS = 5000;
const LONG_MS = 10_000;
/** From the start of the process, which first reads or generates its input. */
const SAID_BY_MS = 2000;
const UNIT_MS: Record<string, number> = { s: 1000, min: 60_000, h: 3_600_000 };

async function time(command: string) {
  const start = performance.now();
  const args = [MAIN, ...command.split(' '), '--workers', '1'];
  const child = spawn(process.execPath, args, { stdio: ['ignore', 'ignore', 'pipe'] });
  const notices: { atMs: number; wholeMs: number }[] = [];
  let said = '';
  child.stderr.on('data', (text) => {
    said += text;
    const atMs = performance.now() - start;
    for (const [, count, unit] of String(text).matchAll(/estimated ([\d.]+) (\w+) left/g))
      notices.push({ atMs, wholeMs: atMs + Number(count) * UNIT_MS[unit] });
  });
  const [status] = await once(child, 'close');
  if (status !== 0) throw new Error(said);
  return { notices, tookMs: performance.now() - start };
}

export async function run(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const [work, command] of Object.entries(RUNS)) {
    if (!only.some((word) => work.includes(word))) continue;
    const { notices, tookMs } = await time(command);
    const row = { work, figure: `took ${formatMs(tookMs)}` };
    if (notices.length === 0) {
      rows.push({ ...row, against: 'said nothing', target: 'under 10 s', met: tookMs <= LONG_MS });
      continue;
    }
    const [{ atMs, wholeMs }, ...later] = notices;
    const ratio = wholeMs / tookMs;
    const revised = later.length > 0 ? `, revised ${later.length}×` : '';
    rows.push({
      ...row,
      against: `said ${formatMs(wholeMs)} (${ratio.toFixed(2)}×) after ${formatMs(atMs)}${revised}`,
      target: 'within 2×, by 2 s',
      met: ratio >= 0.5 && ratio <= 2 && atMs <= SAID_BY_MS && tookMs > QUIET_MS,
    });
  }
  return rows;
}
