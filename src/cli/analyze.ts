import { Command } from 'commander';
import { nodeNamer } from '../engine/graph/nodeNames';
import {
  ANALYZE_OPTIONS,
  type AnalyzeOptions,
  inspectionOf,
  likeliestObservations,
  runWithOverall,
  visitObservations,
} from '../library/analyze';
import type { OpenScenario } from '../library/scenario';
import { analysisReport, OBSERVATION_COLUMNS, observationCells } from '../report/results/analysis';
import { resultRecord } from '../report/results/record';
import { printJson, printLines, printReport, writeAsFound } from './output';
import { addScenarioFlags, forEachScenario } from './scenarioOptions';

const OBSERVATIONS_SHOWN = 5;

export function analyzeCommand(): Command {
  return addScenarioFlags(new Command('analyze').alias('analyse'), ANALYZE_OPTIONS)
    .description('measure what a set of adversaries learns')
    .action((files, flags) => forEachScenario(files, flags, flags.json ? asJson : forPeople));
}

async function asJson(scenario: OpenScenario, options: AnalyzeOptions): Promise<void> {
  const analysis = await runWithOverall(scenario, options);
  const record = resultRecord(analysis, scenario);
  if (!options.observations) return printJson(record);
  writeAsFound((write) => {
    write(`${JSON.stringify(record).slice(0, -1)},"observations":[`);
    let count = 0;
    visitObservations(inspectionOf(scenario, analysis.adversaries), (_, observation) =>
      write((count++ > 0 ? ',' : '') + JSON.stringify(observation())),
    );
    write(']}\n');
  });
}

async function forPeople(scenario: OpenScenario, options: AnalyzeOptions): Promise<void> {
  const analysis = await runWithOverall(scenario, options);
  const inspection = inspectionOf(scenario, analysis.adversaries);
  const isRanked = !options.observations && analysis.entropy && analysis.placements === 1;
  const likeliest = isRanked
    ? await likeliestObservations(inspection, OBSERVATIONS_SHOWN, options)
    : [];
  await printReport(analysisReport(analysis, scenario, likeliest));
  if (!options.observations) return;
  await printLines([OBSERVATION_COLUMNS.join('\t')]);
  const name = nodeNamer(scenario.network.topology);
  writeAsFound((write) =>
    visitObservations(inspection, (seen) => write(`${observationCells(seen, name).join('\t')}\n`)),
  );
}
