// The library. Each call checks its options, runs what its command runs, and returns what
// `--json` prints. See docs/library.md.

import { InputError } from './engine/errors';
import type { CodedScheme, PathContext, PathFunction } from './engine/model/pathFunction';
import type { RuleFile } from './engine/rules/ruleFile';
import type { Scenario } from './engine/scenario/scenario';
import { PARAMETERS } from './engine/schemes/settings';
import {
  ANALYZE_OPTIONS,
  type AnalyzeOptions,
  allObservations,
  analyzeSteps,
  inspectionOf,
  runWithOverall,
} from './library/analyze';
import {
  attackRecord,
  attackTrace,
  DISCLOSE_OPTIONS,
  type DiscloseOptions,
  openTrace,
  type TraceSource,
} from './library/disclose';
import type { FileSource } from './library/files';
import { READ_OPTIONS, type ReadOptions } from './library/files';
import { findFaults, LESSON_OPTIONS, markFiles, readLesson } from './library/lessons';
import {
  generatedScenario,
  networkByName,
  readImportReport,
  readScenario,
  scenarioOn,
} from './library/networks';
import { answerNodes, NODES_OPTIONS, type NodesOptions, nodesSteps } from './library/nodes';
import { asOneRun, type CallOptions, checkOptions, type OptionTable } from './library/options';
import {
  answerComparison,
  answerLinked,
  answerNode,
  LINKED_OPTIONS,
  type LinkedOptions,
  linkedSteps,
  NODE_OPTIONS,
  type NodeOptions,
  nodeSteps,
} from './library/questions';
import {
  checkScenarioOptions,
  openScenarios,
  type ScenarioOptions,
  type StepsOf,
  warnOfIdleOptions,
} from './library/scenario';
import { withChanges } from './library/scheme';
import { planSweeps, runPlan, SWEEP_OPTIONS, type SweepOptions } from './library/sweep';
import { THIS_THREAD } from './library/workers';
import { analysisRecord } from './report/results/record';
import { sweepRecords } from './report/sweeps/tables';

export type {
  AnalyzeOptions,
  CodedScheme,
  DiscloseOptions,
  FileSource,
  LinkedOptions,
  NodeOptions,
  NodesOptions,
  PathContext,
  PathFunction,
  ReadOptions,
  RuleFile,
  SweepOptions,
  TraceSource,
};
export { InputError };

/** A network with the settings and adversaries that options override. Pass it on as it is. */
export type Network = Scenario;

export interface GenerateOptions extends CallOptions {
  /** Fixes the network. Without it, the seed of each analysis draws one. */
  seed?: number;
}

export interface CompareOptions extends ScenarioOptions {
  /** What differs the second time. */
  versus: ScenarioOptions & { network?: Network };
}

/** Reads a network from one file or several, or a saved scenario. */
export async function readNetwork(
  files: FileSource | FileSource[],
  options: ReadOptions = {},
): Promise<Network> {
  return readScenario(files, checkOptions(options, READ_OPTIONS));
}

/** A network from a generator, such as 'ring:10' or 'k-out:300:8'. */
export async function generate(spec: string, options: GenerateOptions = {}): Promise<Network> {
  const parameters = { seed: PARAMETERS.seed };
  return generatedScenario(String(spec), checkOptions(options, { parameters }));
}

/** A teaching, synthetic or catalogue network. One from the catalogue is downloaded when used. */
export async function namedNetwork(name: string): Promise<Network> {
  return scenarioOn(networkByName(String(name)));
}

/** Reports what network files hold, and what was skipped. */
export async function info(files: FileSource | FileSource[], options: ReadOptions = {}) {
  return asPrinted(await readImportReport(files, checkOptions(options, READ_OPTIONS)));
}

/** Measures what a set of adversaries learns. */
export async function analyze(network: Network, given: AnalyzeOptions = {}) {
  const [scenario, options] = await open(network, given, ANALYZE_OPTIONS, analyzeSteps);
  const analysis = await runWithOverall(scenario, options);
  const inspection = inspectionOf(scenario, analysis.adversaries);
  return {
    ...asPrinted(analysisRecord(analysis, scenario, options)),
    ...(options.observations && { observations: allObservations(inspection) }),
  };
}

/** Reports what the adversaries learn about one node. */
export async function node(network: Network, options: NodeOptions = {}) {
  return asPrinted(
    (await answerNode(...(await open(network, options, NODE_OPTIONS, nodeSteps)))).record,
  );
}

/** Lists the nodes that take part, with the exposure of each; or ranks groups of them. */
export async function nodes(network: Network, options: NodesOptions = {}) {
  return asPrinted(
    (await answerNodes(...(await open(network, options, NODES_OPTIONS, nodesSteps)))).record,
  );
}

/** Simulates what several transactions of one sender reveal. */
export async function linked(network: Network, options: LinkedOptions = {}) {
  return asPrinted(
    (await answerLinked(...(await open(network, options, LINKED_OPTIONS, linkedSteps)))).record,
  );
}

/** Analyses twice, and puts the differences in words. */
export async function compare(network: Network, given: CompareOptions) {
  const { versus, ...options } = asOneRun(checkScenarioOptions(given, { others: ['versus'] }));
  if (!versus) throw new InputError("Say what to compare with, as in versus: { cost: 'lnd' }.");
  const changed = withChanges<CompareOptions['versus']>(
    options,
    checkScenarioOptions(versus, { others: ['network'] }),
  );
  const [first, second] = await openScenarios(
    [
      [network, options],
      [changed.network ?? network, changed],
    ],
    analyzeSteps,
  );
  return asPrinted(
    await answerComparison(first, second, {
      ...changed,
      workers: options.workers === THIS_THREAD ? THIS_THREAD : changed.workers,
    }),
  );
}

/**
 * Varies a setting, or reruns a figure, and returns an object for each cell. One that failed has
 * an `error`. A figure, a list of networks and a mix need no network.
 */
export async function sweep(network: Network | null, given: SweepOptions = {}) {
  const options = checkScenarioOptions(given, SWEEP_OPTIONS);
  const records: ReturnType<typeof sweepRecords> = [];
  for (const plan of await planSweeps(network ?? null, options)) {
    const findings = await runPlan(plan, options, (soFar) =>
      options.onExact?.(asPrinted(sweepRecords(soFar, options))),
    );
    records.push(...sweepRecords(findings, options));
  }
  return asPrinted(records);
}

/** Runs a disclosure attack on a mix trace, or without one on a simulated mix. */
export async function disclose(source: TraceSource = null, given: DiscloseOptions = {}) {
  const options = checkOptions(given, DISCLOSE_OPTIONS);
  const trace = await openTrace(source, options);
  return asPrinted(attackRecord(trace, await attackTrace(trace, options)));
}

/** Lists where a lesson and the engine disagree. The lesson is a file, a link or a built-in name. */
export async function check(lesson: FileSource, given: CallOptions & { workers?: number } = {}) {
  const options = checkOptions(given, LESSON_OPTIONS);
  return { faults: await findFaults(await readLesson(lesson), options) };
}

/** Marks homework, and returns an object for each hand-in. One that is damaged has an `error`. */
export async function grade(
  lesson: FileSource,
  handIns: FileSource | FileSource[],
  given: CallOptions & { workers?: number } = {},
) {
  const options = checkOptions(given, LESSON_OPTIONS);
  return markFiles(await readLesson(lesson), [handIns].flat(), options);
}

async function open<Options extends ScenarioOptions>(
  network: Network,
  given: Options,
  own: OptionTable,
  stepsOf: StepsOf<Options>,
) {
  const options = checkScenarioOptions(given, own);
  const [scenario] = await openScenarios([[network, options]], stepsOf);
  warnOfIdleOptions(options, [scenario]);
  return [scenario, options] as const;
}

/** JSON drops undefined fields and turns NaN to null. The copy also shares nothing with a cache. */
function asPrinted<Result>(result: Result): Result {
  return JSON.parse(JSON.stringify(result));
}
