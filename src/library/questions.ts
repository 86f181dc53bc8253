import { InputError } from '../engine/errors';
import { fingerprintOf } from '../engine/graph/fingerprint';
import { nameIn, resolveNodes } from '../engine/graph/nodeNames';
import { defaultsOf } from '../engine/parameters';
import { SUGGESTION_PARAMETERS } from '../engine/questions/channels';
import { LINKED_PARAMETERS, type LinkedSettings } from '../engine/questions/linked';
import { changesBetween, differencesBetween } from '../report/results/comparison';
import { linkedReport } from '../report/results/linked';
import { nodeReport } from '../report/results/node';
import { resultRecord } from '../report/results/record';
import { linkTransactions, reportOnNode, suggestChannels } from '../workers/jobs/questions';
import { inspectionOf, runAnalysis, runWithOverall } from './analyze';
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

interface AboutOneNode {
  /** Its id or alias. */
  node?: string;
  /** In place of `node`: a wallet that is added at the node with this id or alias. */
  walletOf?: string;
}

function nodeAskedAbout({ wallet }: OpenScenario, { node }: AboutOneNode): string | undefined {
  if (wallet === undefined || node === undefined) return wallet ?? node;
  throw new InputError('Give --node or --wallet-of, and not both.');
}

/** The same for a question about one node, which is taken as honest. */
async function placementAround(scenario: OpenScenario, name: string, options: ScenarioOptions) {
  const { topology } = scenario.network;
  const [node] = resolveNodes(topology, [String(name)]);
  const placed = await firstPlacement(scenario, options);
  if (placed.includes(node)) {
    warn(
      options,
      `${nameIn(topology, node)} is among the adversaries, and is taken as honest here.`,
    );
  }
  return { node, adversaries: placed.filter((id) => id !== node) };
}

export interface NodeOptions extends ScenarioOptions, AboutOneNode {
  /** Also try new channels, and rank them. */
  suggest?: boolean;
  candidates?: number;
}

export const NODE_OPTIONS: OptionTable = {
  parameters: SUGGESTION_PARAMETERS,
  switches: { suggest: 'also try new channels, and rank them' },
  others: ['node', 'walletOf'],
};

export async function answerNode(scenario: OpenScenario, options: NodeOptions) {
  const asked = nodeAskedAbout(scenario, options);
  if (asked === undefined) {
    throw new InputError("Say which node with --node, or a wallet's host with --wallet-of.");
  }
  if (scenario.wallet && (options.suggest || options.candidates)) {
    throw new InputError(
      'A wallet has one channel, so there are none to suggest. Try another host.',
    );
  }
  const { node, adversaries } = await placementAround(scenario, asked, options);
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

/** Without a node or a wallet to follow, senders are drawn. */
export interface LinkedOptions extends ScenarioOptions, AboutOneNode, Partial<LinkedSettings> {}

export const LINKED_OPTIONS: OptionTable = {
  parameters: LINKED_PARAMETERS,
  others: ['node', 'walletOf'],
};

export async function answerLinked(scenario: OpenScenario, options: LinkedOptions) {
  const linked = { ...defaultsOf(LINKED_PARAMETERS), ...givenValues(LINKED_PARAMETERS, options) };
  const asked = nodeAskedAbout(scenario, options);
  const { node, adversaries } =
    asked === undefined
      ? { node: undefined, adversaries: await firstPlacement(scenario, options) }
      : await placementAround(scenario, asked, options);
  const found = await withPool(options.workers, (pool) =>
    linkTransactions(
      pool,
      inspectionOf(scenario, adversaries),
      { ...linked, node },
      controlOf(options),
    ),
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
    fingerprint: fingerprintOf(scenario.network.topology),
    settings: scenario.settings,
    result: await runWithOverall(scenario, options),
  });
  const [before, after] = [await sideOf(first), await sideOf(second)];
  return {
    before: resultRecord(before.result, first),
    after: resultRecord(after.result, second),
    changed: changesBetween(before, after),
    differences: differencesBetween(before, after),
  };
}
