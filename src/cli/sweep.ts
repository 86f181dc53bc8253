import { Command, Option } from 'commander';
import { InputError } from '../engine/errors';
import { toCsv } from '../engine/files/csvWriter';
import { compareClaims } from '../engine/sweeps/claims';
import { PRESETS } from '../engine/sweeps/presets';
import { type Findings, sweepTable } from '../engine/sweeps/report';
import { MEASURE } from '../engine/sweeps/setup';
import { withHost, withPool } from '../library/workers';
import { aligned } from '../report/results/plainText';
import { runSweep } from '../workers/jobs/sweep';
import { describeWait, type SweepProgress } from '../workers/jobs/sweepRun';
import { printJson, printLines, showProgress, write } from './output';
import { checkWritable, FORCE, saveFile } from './saveFile';
import { addScenarioFlags } from './scenarioOptions';
import { planSweeps, SWEEP_FLAGS, type SweepOptions } from './sweepPlan';
import { sweepLines, sweepRecords } from './sweepReport';

export function sweepCommand(): Command {
  const command = new Command('sweep')
    .description("vary a setting, or rerun one of the papers' figures")
    .option('--list', 'list the figures')
    .option(
      '--figure <name>',
      'a figure, such as 7 or 7b; other flags change its settings, and 8 to 11 download their snapshots once',
    )
    .option(
      '--vary <name=values>',
      'the axis: any setting below, share, count, strategy, nodes, degree or network, as in pf=0.1..0.9:0.2, share=1%,5% or network=ln-2018,mine.json',
    )
    .option('--series <name=values>', 'a second setting, drawn side by side; none drops it')
    .addOption(new Option('--csv', 'print CSV, with every setting').conflicts('json'))
    .option('--svg <file>', 'also draw the figure')
    .addOption(FORCE);
  return addScenarioFlags(command, { parameters: { measure: MEASURE, ...SWEEP_FLAGS } }).action(
    (files: string[], options: SweepOptions) => (options.list ? list() : sweep(files, options)),
  );
}

function list(): Promise<void> {
  return printLines(aligned(PRESETS.map(({ name, source, title }) => [name, source, title])));
}

async function sweep(files: string[], options: SweepOptions): Promise<void> {
  if (options.svg && /\.(png|pdf|jpe?g|eps)$/i.test(options.svg)) {
    throw new InputError(`--svg writes SVG, so ${options.svg} would be misnamed. End it in .svg.`);
  }
  if (options.svg) await checkWritable(options.svg, options);
  const { plans, opener } = await planSweeps(files, options);
  const results: Findings[] = [];
  await withHost((host) =>
    withPool(options.workers, async (pool) => {
      for (const { preset, sweep } of plans) {
        const outcomes = await runSweep(pool, sweep, { open: opener(host), onProgress });
        const comparisons = preset ? compareClaims(preset, sweep, outcomes) : [];
        const findings = { preset, sweep, outcomes, comparisons };
        results.push(findings);
        if (!options.svg) await print(findings, options);
      }
    }),
  );
  try {
    // Before any output, since a reader that closes the pipe ends the program.
    if (options.svg) {
      const { drawSweeps } = await import('./sweepSvg');
      await saveFile(options.svg, drawSweeps(results), options);
    }
  } finally {
    if (options.svg) for (const findings of results) await print(findings, options);
    if (options.csv) await write(csvOf(results));
  }
  const errors = results.flatMap(({ outcomes }) => outcomes.flatMap((one) => one?.error ?? []));
  if (errors.length > 0) {
    const cells = results.flatMap(({ outcomes }) => outcomes).length;
    throw new InputError(`${errors.length} of ${cells} cells failed. ${errors[0]}`);
  }
}

async function print(findings: Findings, { json, csv }: SweepOptions): Promise<void> {
  if (json) for (const record of sweepRecords(findings)) await printJson(record);
  else if (!csv) await printLines(sweepLines(findings));
}

function onProgress(progress: SweepProgress): void {
  const doing = [progress.doing, describeWait(progress)].filter(Boolean).join(', ');
  showProgress({ doing, done: progress.done });
}

/** One table for all the panels of a figure, with the columns of any of them. */
function csvOf(results: Findings[]): string {
  const records = results.flatMap(({ preset, sweep, outcomes }) => {
    const { columns, rows } = sweepTable(sweep, outcomes);
    return rows.map((row) => ({
      ...(preset && { figure: preset.name }),
      ...Object.fromEntries(columns.map((column, at) => [column, row[at]])),
    }));
  });
  const columns = [...new Set(records.flatMap(Object.keys))];
  return toCsv([columns, ...records.map((record) => columns.map((at) => Reflect.get(record, at)))]);
}
