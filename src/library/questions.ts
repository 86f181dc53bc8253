import { InputError } from '../engine/errors';
import { nameIn, resolveNodes } from '../engine/graph/nodeNames';
import { defaultsOf } from '../engine/parameters';
import { SUGGESTION_PARAMETERS } from '../engine/questions/channels';
import { LINKED_PARAMETERS, type LinkedSettings } from '../engine/questions/linked';
import { changesBetween, differencesBetween } from '../report/results/comparison';
import { linkedReport } from '../report/results/linked';
import { nodeReport } from '../report/results/node';
import { resultRecord } from '../report/results/record';
import { linkTransactions, reportOnNode, suggestChannels } from '../workers/jobs/questions';
import { inspectionOf, runAnalysis } from './analyze';
import { controlOf, givenValues, type OptionTable, warn } from './options';
import { type OpenScenario, type ScenarioOptions, warnOfIdleOptions } from './scenario';
import { withPool } from './workers';

/** The one set of adversaries that a question looks into. */
async function firstPlacement(scenario: OpenScenario, options: ScenarioOptions): Promise<string[]> {
  const { adversaries, placements } = await runAnalysis(scenario, options);
  if (placements > 1) {
    warn(options, 'Only the first placement is used here. Change --seed for another.');
  }
  return adversaries;
}

export interface NodeOptions extends ScenarioOptions {
  /** Its id or alias. */
  node: string;
  /** Also try new channels, and rank them. */
  suggest?: boolean;
  candidates?: number;
}

export const NODE_OPTIONS: OptionTable = {
  parameters: SUGGESTION_PARAMETERS,
  switches: { suggest: 'also try new channels, and rank them' },
  others: ['node'],
};

export async function answerNode(scenario: OpenScenario, options: NodeOptions) {
  if (options.node === undefined) throw new InputError('Say which node, by its id or alias.');
  const { topology } = scenario.network;
  const [node] = resolveNodes(topology, [String(options.node)]);
  const placed = await firstPlacement(scenario, options);
  if (placed.includes(node)) {
    warn(
      options,
      `${nameIn(topology, node)} is among the adversaries, and is taken as honest here.`,
    );
  }
  const adversaries = placed.filter((id) => id !== node);
  const inspection = inspectionOf(scenario, adversaries);
  const control = controlOf(options);
  const count = options.candidates ?? SUGGESTION_PARAMETERS.candidates.default;
  const result = await withPool(options.workers, async (pool) => ({
    node,
    adversaries,
    ...(await reportOnNode(pool, inspection, node, control)),
    suggestions:
      options.suggest || options.candidates
        ? await suggestChannels(pool, inspection, { node, count }, control)
        : undefined,
  }));
  return { record: resultRecord(result, scenario), report: nodeReport(result, scenario) };
}

export interface LinkedOptions extends ScenarioOptions, Partial<LinkedSettings> {}

export const LINKED_OPTIONS: OptionTable = { parameters: LINKED_PARAMETERS };

export async function answerLinked(scenario: OpenScenario, options: LinkedOptions) {
  const linked = { ...defaultsOf(LINKED_PARAMETERS), ...givenValues(LINKED_PARAMETERS, options) };
  const adversaries = await firstPlacement(scenario, options);
  const found = await withPool(options.workers, (pool) =>
    linkTransactions(pool, inspectionOf(scenario, adversaries), linked, controlOf(options)),
  );
  const result = { adversaries, missed: linked.missed, ...found };
  return { record: resultRecord(result, scenario), report: linkedReport(result, linked, scenario) };
}

/** `options` are those of the second side, which include the first's. */
export async function answerComparison(
  first: OpenScenario,
  second: OpenScenario,
  options: ScenarioOptions,
) {
  warnOfIdleOptions(options, [second, first]);
  const sideOf = async (scenario: OpenScenario) => ({
    network: scenario.network.title,
    settings: scenario.settings,
    result: await runAnalysis(scenario, options),
  });
  const [before, after] = [await sideOf(first), await sideOf(second)];
  return {
    before: resultRecord(before.result, first),
    after: resultRecord(after.result, second),
    changed: changesBetween(before, after),
    differences: differencesBetween(before, after),
  };
}
