import { randomNodes } from '../src/engine/analysis/placement';
import { viewOf } from '../src/engine/analysis/study';
import { summarize, Tally } from '../src/engine/analysis/tally';
import { generate, parseSpec } from '../src/engine/networks/generators';
import { RULE_EXAMPLES } from '../src/engine/rules/examples';
import type { RuleFile } from '../src/engine/rules/ruleFile';
import { graphOf } from '../src/engine/schemes/graphOf';
import { withSchemeFile } from '../src/engine/schemes/registry';
import { DEFAULT_SETTINGS } from '../src/engine/schemes/settings';
import { cpuMs, formatMs, medianCpuMs, type Row } from './measure';

function placer(nodes: number, file: RuleFile) {
  const settings = withSchemeFile(DEFAULT_SETTINGS, file);
  const graph = graphOf(generate(parseSpec(`k-out:${nodes}:8`), 1).topology, settings);
  return (placement: number) =>
    viewOf(graph, settings, randomNodes(nodes, nodes / 10, 1, placement));
}

/** A hidden counter that starts again at its end, so that every phase is on a cycle. */
function counterOf(phases: number): RuleFile {
  const name = (phase: number) => (phase % phases === 0 ? 'start' : String(phase));
  const rules = Array.from({ length: phases }, (_, phase) => ({
    phase: name(phase),
    moves: [{ chance: 0.9, to: 'peer' as const, back: false, phase: name(phase + 1) }],
  }));
  return { anonscope: 'scheme', version: 1, name: 'Counter', rules };
}

/** The time for each arc, phase and predecessor, which should not grow with any of them. */
async function growth(work: string, nodes: number, file: RuleFile, phases = 1): Promise<Row> {
  const place = placer(nodes, file);
  const ms = await cpuMs(() => summarize(place(0)));
  const each = (1e6 * ms) / (8 * nodes * phases * nodes);
  return { work, figure: formatMs(ms), against: `${each.toFixed(0)} ns per arc, phase and node` };
}

export async function run(): Promise<Row[]> {
  const { clover, onion } = RULE_EXAMPLES;
  const place = placer(1000, clover);
  const first = await cpuMs(() => new Tally('shannon').addPart(place(0), 0));
  const exact = await medianCpuMs(5, (placement) => summarize(place(placement + 1)));
  return [
    {
      work: 'Clover, 1,000 nodes, 10%: first estimate, cold',
      figure: formatMs(first),
      target: '250 ms',
      met: first <= 250,
    },
    {
      work: 'Clover, 1,000 nodes, 10%: one exact placement',
      figure: formatMs(exact),
      target: '1 s',
      met: exact <= 1000,
    },
    await growth('Clover, 500 nodes', 500, clover),
    await growth('Clover, 2,000 nodes', 2000, clover),
    await growth('Onion route, 1,000 nodes', 1000, onion, 3),
    await growth('Onion route, 2,000 nodes', 2000, onion, 3),
    await growth('4 phases in a cycle, 300 nodes', 300, counterOf(4), 4),
    await growth('32 phases in a cycle, 300 nodes', 300, counterOf(32), 32),
  ];
}
