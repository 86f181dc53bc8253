import { Command, Option } from 'commander';
import { InputError } from '../engine/errors';
import { nodeNamer } from '../engine/graph/nodeNames';
import { placementsOf } from '../engine/scenario/pooling';
import {
  ANALYZE_OPTIONS,
  type AnalyzeOptions,
  analyzeSteps,
  inspectionOf,
  likeliestObservations,
  runWithOverall,
  visitObservations,
} from '../library/analyze';
import { controlOf } from '../library/options';
import type { OpenScenario, StepsOf } from '../library/scenario';
import { analysisReport, OBSERVATION_COLUMNS, observationCells } from '../report/results/analysis';
import { tableLines } from '../report/results/plainText';
import { analysisRecord, placementRecords, recordsCsv } from '../report/results/record';
import { passStep } from '../workers/jobs/steps';
import { printJson, printLines, printReport, warn, write, writeAsFound } from './output';
import { addScenarioFlags, forEachScenario, type ScenarioFlags } from './scenarioOptions';

const OBSERVATIONS_SHOWN = 5;

export function analyzeCommand(): Command {
  return addScenarioFlags(new Command('analyze').alias('analyse'), ANALYZE_OPTIONS)
    .description('measure what a set of adversaries learns')
    .addOption(
      new Option('--csv', 'print CSV, with a row for each placement').conflicts([
        'json',
        'observations',
      ]),
    )
    .action((files, flags) => {
      if (flags.json) return forEachScenario(files, flags, analyzeSteps, asJson);
      if (flags.perPlacement && flags.observations)
        throw new InputError('--per-placement prints CSV, so with --observations it needs --json.');
      return flags.csv || flags.perPlacement
        ? printCsv(files, flags)
        : forEachScenario(files, flags, stepsForPeople, forPeople);
    });
}

async function printCsv(files: string[], flags: ScenarioFlags): Promise<void> {
  const rows: object[] = [];
  await forEachScenario(files, flags, analyzeSteps, async (scenario, options) => {
    rows.push(...placementRecords(await runWithOverall(scenario, options), scenario));
  });
  await write(recordsCsv(rows));
}

/** Says how long a listing will take, but breaks into none that is on the screen. */
function listingControl() {
  return process.stdout.isTTY ? {} : controlOf({ onWarning: warn });
}

async function asJson(scenario: OpenScenario, options: AnalyzeOptions): Promise<void> {
  const analysis = await runWithOverall(scenario, options);
  const record = analysisRecord(analysis, scenario, options);
  if (!options.observations) return printJson(record);
  writeAsFound((add) => {
    add(`${JSON.stringify(record).slice(0, -1)},"observations":[`);
    let count = 0;
    visitObservations(
      inspectionOf(scenario, analysis.adversaries),
      (_, observation) => add((count++ > 0 ? ',' : '') + JSON.stringify(observation())),
      listingControl(),
    );
    add(']}\n');
  });
}

const isRanked = ({ observations }: AnalyzeOptions, placements: number) =>
  !observations && placements === 1;

const stepsForPeople: StepsOf<AnalyzeOptions> = (question, options) => [
  ...analyzeSteps(question, options),
  ...(isRanked(options, placementsOf(question)) ? [passStep('observations', question)] : []),
];

async function forPeople(scenario: OpenScenario, options: AnalyzeOptions): Promise<void> {
  const analysis = await runWithOverall(scenario, options);
  const inspection = inspectionOf(scenario, analysis.adversaries);
  const name = nodeNamer(scenario.network.topology);
  // Ranking takes another pass, which the answer need not wait for.
  await printReport(analysisReport(analysis, scenario));
  if (analysis.entropy && isRanked(options, analysis.placements)) {
    const likeliest = await likeliestObservations(inspection, OBSERVATIONS_SHOWN, options);
    const rows = likeliest.map((seen) => observationCells(seen, name));
    const table = { title: 'Likeliest observations', columns: OBSERVATION_COLUMNS, rows };
    if (rows.length > 0) await printLines([...tableLines(table), '']);
  }
  if (!options.observations) return;
  await printLines([OBSERVATION_COLUMNS.join('\t')]);
  writeAsFound((add) =>
    visitObservations(
      inspection,
      (seen) => add(`${observationCells(seen, name).join('\t')}\n`),
      listingControl(),
    ),
  );
}
