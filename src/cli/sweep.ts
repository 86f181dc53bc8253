import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { Command, Option } from 'commander';
import { InputError } from '../engine/errors';
import { COMMON_PARAMETERS } from '../engine/model/commonSettings';
import { SYBIL_PARAMETERS } from '../engine/model/sybilSettings';
import { PROBING_PARAMETERS } from '../engine/probing/parameters';
import type { Network } from '../engine/scenario/scenario';
import { LIGHTNING_PARAMETERS } from '../engine/schemes/lightning/parameters';
import { STEM_PARAMETERS } from '../engine/schemes/stem/parameters';
import { readScenarioFile } from '../engine/storage/scenarioFile';
import { MEASURES } from '../engine/sweeps/measures';
import { missingNetwork } from '../engine/sweeps/networks';
import { STUDIES } from '../engine/sweeps/presets';
import { READ_OPTIONS, readFiles } from '../library/files';
import {
  planSweeps,
  presetsNamed,
  runPlan,
  SWEEP_OPTIONS,
  type SweepOptions,
  specOrName,
} from '../library/sweep';
import { aligned } from '../report/results/plainText';
import type { Findings } from '../report/sweeps/findings';
import { sweepCsv, sweepLines, sweepRecords } from '../report/sweeps/tables';
import { groupFlags } from './helpGroups';
import { IN_TERMINAL, printJson, printLines, showMeanwhile, write } from './output';
import { checkWritable, FORCE, saveFile } from './saveFile';
import { addScenarioFlags, type ScenarioFlags, scenarioFrom } from './scenarioOptions';

interface SweepFlags extends ScenarioFlags, Omit<SweepOptions, keyof ScenarioFlags> {
  list?: boolean;
  csv?: boolean;
  svg?: string;
  force?: boolean;
}

const FLAG_GROUPS = {
  'What to sweep': ['vary', 'series', 'figure', 'list', 'measure'],
  Output: ['csv', 'json', 'perPlacement', 'svg', 'force', 'lead', 'overall', 'beside'],
  Network: ['generate', 'network'],
  Adversaries: ['adversaries', ...Object.keys(SYBIL_PARAMETERS)],
  'Scheme and sampling': [
    'scheme',
    'schemeFile',
    'set',
    ...Object.keys(COMMON_PARAMETERS),
    'workers',
  ],
  'Hop by hop': Object.keys(STEM_PARAMETERS),
  Lightning: Object.keys(LIGHTNING_PARAMETERS),
  'Reading a table': Object.values(READ_OPTIONS).flatMap(Object.keys),
  'Graph learning (--measure probing)': Object.keys(PROBING_PARAMETERS),
};

/** Figures that follow sooner than this are not worth a table in between. */
const NOTICEABLE_MS = 1000;
const FOLLOWING = 'The figures over all transactions follow. --lead intercepted ends here.';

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
  addScenarioFlags(command, SWEEP_OPTIONS);
  return groupFlags(command, FLAG_GROUPS, 'Mixes (--measure disclosure)').action(
    (files: string[], flags: SweepFlags) => (flags.list ? list() : sweep(files, flags)),
  );
}

function list(): Promise<void> {
  const rows = STUDIES.map(({ name, source, title, panels }) => {
    const parts = panels.length > 1 ? ` (${panels.map((one) => one.name).join(', ')})` : '';
    return [name + parts, source, title];
  });
  return printLines(aligned(rows));
}

async function sweep(files: string[], flags: SweepFlags): Promise<void> {
  const { svg } = flags;
  if (flags.perPlacement && !flags.json && !flags.csv)
    throw new InputError('--per-placement needs --csv or --json.');
  if (svg && /\.(png|pdf|jpe?g|eps)$/i.test(svg)) {
    throw new InputError(`--svg writes SVG, so ${svg} would be misnamed. End it in .svg.`);
  }
  if (svg) await checkWritable(svg, flags);
  const [adversaries, ...more] = flags.adversaries ?? [];
  if (more.length > 0) {
    throw new InputError(
      'Give --adversaries once. To vary them: --vary adversaries=degree:1%,random:1%.',
    );
  }
  const { own, trace } = await subjectOf(files, flags);
  const options = { ...flags, ...IN_TERMINAL, adversaries, trace };
  const results: Findings[] = [];
  for (const plan of await planSweeps(own, options, (name) => findNetwork(name, flags))) {
    let timer: NodeJS.Timeout | undefined;
    const findings = await runPlan(plan, options, (soFar) => {
      timer = setTimeout(() => showMeanwhile([...sweepLines(soFar), FOLLOWING]), NOTICEABLE_MS);
    }).finally(() => clearTimeout(timer));
    results.push(findings);
    if (!svg) await print(findings, flags);
  }
  try {
    // Before any output, since a reader that closes the pipe ends the program.
    if (svg) await saveFile(svg, (await import('./sweepSvg')).drawSweeps(results), flags);
  } finally {
    if (svg) for (const findings of results) await print(findings, flags);
    if (flags.csv) await write(sweepCsv(results, flags));
  }
  const cells = results.flatMap((findings) => findings.cells);
  const errors = cells.flatMap(({ outcome }) => outcome?.error ?? []);
  if (errors.length > 0)
    throw new InputError(`${errors.length} of ${cells.length} cells failed. ${errors[0]}`);
}

/** The files hold a network or a saved scenario or, where a mix is measured, a trace. */
async function subjectOf(files: string[], flags: SweepFlags) {
  if (files.length === 0 && !flags.generate && !flags.network) return { own: null };
  const measure = flags.measure ?? presetsNamed(flags.figure)[0]?.sweep.measure ?? 'entropy';
  if (MEASURES[measure].of === 'network') return { own: await scenarioFrom(files, flags) };
  if (files.length !== 1) {
    throw new InputError(
      'A mix has no network. Name one trace or saved scenario, or nothing for a simulation.',
    );
  }
  const own = await readScenarioFile((await readFiles(files))[0]);
  return { own, trace: own ? null : files[0] };
}

/** A name, a spec, a file, or several files joined by +. A file that is refused fails only its own cells. */
async function findNetwork(given: string, flags: SweepFlags): Promise<Network> {
  const paths = existsSync(given) ? [given] : given.split('+');
  if (!paths.every((path) => existsSync(path))) {
    if (given.includes(':') || !/[./\\]/.test(given)) return specOrName(given);
    throw new InputError(`${given} does not exist. Check the path.`);
  }
  try {
    return (await scenarioFrom(paths, { ...flags, generate: undefined, network: undefined }))
      .network;
  } catch (error) {
    if (error instanceof InputError) return missingNetwork(basename(paths[0]), error.message);
    throw error;
  }
}

async function print(findings: Findings, { json, csv, perPlacement }: SweepFlags): Promise<void> {
  if (json) for (const record of sweepRecords(findings, { perPlacement })) await printJson(record);
  else if (!csv) await printLines(sweepLines(findings));
}
