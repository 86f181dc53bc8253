import { InputError, messageOf } from '../engine/errors';
import { originalOf } from '../engine/graph/growth';
import { nameIn, resolveNodes } from '../engine/graph/nodeNames';
import { hasFeePolicies } from '../engine/graph/topology';
import { defaultsOf } from '../engine/parameters';
import { SUGGESTION_PARAMETERS } from '../engine/questions/channels';
import { LINKED_PARAMETERS, type LinkedSettings } from '../engine/questions/linked';
import { MAX_PAYEES } from '../engine/questions/payees';
import { peersOf } from '../engine/questions/watchers';
import { walletIdAt } from '../engine/scenario/wallets';
import { graphOf } from '../engine/schemes/graphOf';
import { schemeOf } from '../engine/schemes/registry';
import {
  changesBetween,
  conditionsOfBoth,
  differencesBetween,
  sideOf,
} from '../report/results/comparison';
import { linkedReport } from '../report/results/linked';
import {
  adversariesBesideProvider,
  cannotHost,
  hostOf,
  nodeReport,
  WALLET_OFFER,
} from '../report/results/node';
import { resultRecord } from '../report/results/record';
import { compareClients, findWatchers, reportOnPayees } from '../workers/jobs/myNode';
import { linkTransactions, reportOnNode, suggestChannels } from '../workers/jobs/questions';
import {
  clientsStep,
  linkingSteps,
  passStep,
  suggestionSteps,
  watchersStep,
} from '../workers/jobs/steps';
import { firstPlacement, inspectionOf, runWithOverall } from './analyze';
import { controlOf, givenValues, type OptionTable, warn } from './options';
import {
  type OpenScenario,
  type ScenarioOptions,
  type StepsOf,
  warnOfIdleOptions,
} from './scenario';
import { withPool } from './workers';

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
  const { adversaries: placed } = await firstPlacement(scenario, options);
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
  /** Also rank the nodes that learn most, each as the only adversary. */
  alone?: boolean;
  /** Also give its figures under each Lightning client. */
  clients?: boolean;
  /** Take its peers as the adversaries. */
  peers?: boolean;
  /** Also report on its payments to these: a list of ids or aliases, or one text with commas. */
  pays?: string | string[];
}

export const NODE_OPTIONS: OptionTable = {
  parameters: SUGGESTION_PARAMETERS,
  switches: {
    suggest: 'also try new channels, and rank them',
    alone: 'also rank the nodes that learn most, each as the only adversary',
    clients: 'also give its figures under each Lightning client',
    peers: 'take its peers as the adversaries',
  },
  others: ['node', 'walletOf', 'pays'],
};

/** Zero when no suggestions are asked for. */
const candidatesOf = ({ suggest, candidates }: NodeOptions) =>
  candidates ?? (suggest ? SUGGESTION_PARAMETERS.candidates.default : 0);

export const nodeSteps: StepsOf<NodeOptions> = (question, options) => [
  passStep('node', question),
  ...(options.walletOf ? [passStep('node', question)] : []),
  ...(options.alone ? [watchersStep(question)] : []),
  ...(candidatesOf(options) ? suggestionSteps(question, candidatesOf(options)) : []),
  ...(options.clients ? [clientsStep(question)] : []),
];

export async function answerNode(scenario: OpenScenario, options: NodeOptions) {
  const { network, settings, focus, additions } = scenario;
  const { topology } = network;
  const asked = nodeAskedAbout(scenario, options) ?? focus.myNode?.id;
  if (asked === undefined) {
    throw new InputError("Say which node with --node, or a wallet's host with --wallet-of.");
  }
  const idle = additions.find((one) => one.kind === 'wallet' && walletIdAt(one.host) === asked);
  if (idle?.kind === 'wallet' && !hostOf(topology, asked)) {
    throw new InputError(cannotHost(topology, idle.host, settings));
  }
  const node = findOwnNode(scenario, asked);
  checkNodeOptions(scenario, node, options);
  const others = payeesAskedAbout(scenario, node, options);
  const rule = options.peers ? peersOf(graphOf(topology, settings), node) : scenario.adversaries;
  const { adversaries } = await placementAround({ ...scenario, adversaries: rule }, node, options);
  const inspection = inspectionOf(scenario, adversaries);
  const control = controlOf(options);
  const count = candidatesOf(options);
  const underEach = {
    topology: originalOf(topology),
    additions,
    settings,
    adversaries: rule,
    node,
  };
  const besideProvider = adversariesBesideProvider(topology, node, adversaries);
  const result = await withPool(options.workers, async (pool) => ({
    node,
    adversaries,
    ...(await reportOnNode(pool, inspection, node, control)),
    withoutProvider:
      besideProvider &&
      (await reportOnNode(pool, inspectionOf(scenario, besideProvider), node, control)),
    pays:
      others.length > 0
        ? await reportOnPayees(pool, inspection, { node, others }, control)
        : undefined,
    alone: options.alone
      ? await findWatchers(pool, { topology, settings, node }, control)
      : undefined,
    suggestions:
      count > 0 ? await suggestChannels(pool, inspection, { node, count }, control) : undefined,
    clients: options.clients ? await compareClients(pool, underEach, control) : undefined,
  }));
  return { record: resultRecord(result, scenario), report: nodeReport(result, scenario) };
}

/** Whoever finds no trace of their node most likely has a wallet. */
function findOwnNode({ network: { topology }, settings }: OpenScenario, name: string): string {
  try {
    return resolveNodes(topology, [String(name)])[0];
  } catch (error) {
    const isUnknown = messageOf(error).startsWith('No node has');
    if (!isUnknown || !schemeOf(settings).capabilities.sourceRouted) throw error;
    throw new InputError(`${messageOf(error)} ${WALLET_OFFER} Name that with --wallet-of.`);
  }
}

function checkNodeOptions({ network, settings }: OpenScenario, node: string, options: NodeOptions) {
  const refuse = (condition: unknown, message: string) => {
    if (condition) throw new InputError(message);
  };
  refuse(
    hostOf(network.topology, node) && (options.suggest || options.candidates),
    'A wallet has one channel, so there are none to suggest. Try another host.',
  );
  refuse(options.peers && options.adversaries, 'Give --peers or --adversaries, and not both.');
  refuse(
    !schemeOf(settings).capabilities.sourceRouted && (options.clients || options.pays),
    `--clients and --pays belong to Lightning, and not to --scheme ${settings.scheme}.`,
  );
  refuse(
    options.clients && !hasFeePolicies(network.topology),
    '--clients needs a network with fee policies, since clients route by fees.',
  );
}

/** Those that were stored belong to the stored node. */
function payeesAskedAbout(scenario: OpenScenario, node: string, { pays }: NodeOptions): string[] {
  const { network, settings, focus } = scenario;
  if (pays === undefined) {
    const isStored = focus.myNode?.id === node && schemeOf(settings).capabilities.sourceRouted;
    return isStored ? focus.pays : [];
  }
  const listed = Array.isArray(pays) ? pays.map(String) : String(pays).split(',');
  const names = listed.flatMap((name) => name.trim() || []);
  if (names.length === 0 || names.length > MAX_PAYEES) {
    throw new InputError(`--pays takes 1 to ${MAX_PAYEES} nodes, separated by commas.`);
  }
  return [...new Set(resolveNodes(network.topology, names))];
}

/** Without a node or a wallet to follow, senders are drawn. */
export interface LinkedOptions extends ScenarioOptions, AboutOneNode, Partial<LinkedSettings> {}

export const LINKED_OPTIONS: OptionTable = {
  parameters: LINKED_PARAMETERS,
  others: ['node', 'walletOf'],
};

const linkedOf = (options: LinkedOptions) => ({
  ...defaultsOf(LINKED_PARAMETERS),
  ...givenValues(LINKED_PARAMETERS, options),
});

export const linkedSteps: StepsOf<LinkedOptions> = (question, options) =>
  linkingSteps(question, linkedOf(options));

export async function answerLinked(scenario: OpenScenario, options: LinkedOptions) {
  const linked = linkedOf(options);
  const asked = nodeAskedAbout(scenario, options);
  const { node, adversaries } =
    asked === undefined
      ? { node: undefined, ...(await firstPlacement(scenario, options)) }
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
  const measure = async (scenario: OpenScenario) => {
    const { title, topology, assumptions } = scenario.network;
    return sideOf(
      { ...scenario, networkTitle: title, topology, assumptions },
      await runWithOverall(scenario, options),
    );
  };
  const [before, after] = [await measure(first), await measure(second)];
  return {
    before: resultRecord(before.result, first),
    after: resultRecord(after.result, second),
    changed: changesBetween(before, after),
    differences: differencesBetween(before, after),
    assumes: conditionsOfBoth(before, after, ['Before', 'After']),
  };
}
