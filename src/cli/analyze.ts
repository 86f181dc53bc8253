import { Command } from 'commander';
import { resultRecord } from '../engine/analysis/resultRecord';
import { nodeNamer } from '../engine/graph/nodeNames';
import type { Settings } from '../engine/schemes/settings';
import { type Analysis, analyze } from '../workers/jobs/analyze';
import { type Inspection, listObservations } from '../workers/jobs/inspect';
import type { LoadedNetwork } from '../workers/jobs/loadNetwork';
import type { Pool } from '../workers/pool/pool';
import {
  analysisLines,
  OBSERVATION_HEADING,
  observationCells,
  streamObservations,
} from './analysisReport';
import { withPool } from './options';
import { printJson, printLines, table, write } from './output';
import {
  addScenarioFlags,
  openScenario,
  type ScenarioOptions,
  showStage,
  warnOfIdleFlags,
} from './scenarioOptions';

const OBSERVATIONS_SHOWN = 5;

interface Options extends ScenarioOptions {
  observations?: boolean;
}

interface Result {
  analysis: Analysis;
  settings: Settings;
  network: LoadedNetwork;
  /** The placement whose observations are listed. */
  inspection: Inspection;
}

export function analyzeCommand(): Command {
  return addScenarioFlags(new Command('analyze').alias('analyse'))
    .description('measure what a set of adversaries learns')
    .option('--observations', 'add every observation, with its posterior in JSON')
    .action(async (files: string[], options: Options) => {
      await forEachResult(files, options, (pool, result) =>
        options.json ? printRecord(result, options) : printReport(pool, result, options),
      );
    });
}

/** Analyses each set of adversaries that the flags give, on one pool and one set of routes. */
export async function forEachResult<T>(
  files: string[],
  options: ScenarioOptions,
  use: (pool: Pool, result: Result) => Promise<T>,
): Promise<T[]> {
  const scenario = await openScenario(files, options);
  warnOfIdleFlags(options, [scenario]);
  return analyzeEach(scenario, options, use);
}

export function analyzeEach<T>(
  { network, settings, adversarySets }: Awaited<ReturnType<typeof openScenario>>,
  options: ScenarioOptions,
  use: (pool: Pool, result: Result) => Promise<T>,
): Promise<T[]> {
  return withPool(options.workers, async (pool) => {
    const outcomes: T[] = [];
    for (const adversaries of adversarySets) {
      const question = { topology: network.topology, settings, adversaries };
      const analysis = await analyze(pool, question, { onProgress: showStage });
      const inspection = { ...question, adversaries: analysis.adversaries };
      outcomes.push(await use(pool, { analysis, settings, network, inspection }));
    }
    return outcomes;
  });
}

async function printRecord({ analysis, settings, network, inspection }: Result, options: Options) {
  const record = resultRecord(analysis, settings, network);
  if (!options.observations) return printJson(record);
  await write(`${JSON.stringify(record).slice(0, -1)},"observations":[`);
  let count = 0;
  await streamObservations(inspection, (seen, suspects) => {
    const posterior = Object.fromEntries(suspects().map((one) => [one.node, one.probability]));
    return (count++ > 0 ? ',' : '') + JSON.stringify({ ...seen, posterior });
  });
  await write(']}\n');
}

async function printReport(pool: Pool, result: Result, options: Options) {
  const { analysis, settings, network, inspection } = result;
  const name = nodeNamer(network.topology);
  await printLines([...analysisLines(analysis, settings, network), '']);
  if (options.observations) {
    await printLines([OBSERVATION_HEADING.join('\t')]);
    await streamObservations(inspection, (seen) => `${observationCells(seen, name).join('\t')}\n`);
  } else if (analysis.entropy && analysis.placements === 1) {
    const likeliest = await listObservations(pool, inspection, { limit: OBSERVATIONS_SHOWN });
    const rows = likeliest.map((seen) => observationCells(seen, name));
    await printLines(['Likeliest observations', ...table([OBSERVATION_HEADING, ...rows]), '']);
  }
}
