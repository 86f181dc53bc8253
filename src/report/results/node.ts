import { soughtRole } from '../../engine/analysis/settingsInUse';
import { counted, formatBits, formatShare } from '../../engine/format';
import { isEndpoint } from '../../engine/graph/growth';
import { nodeNamer, nodesOf } from '../../engine/graph/nodeNames';
import type { Topology } from '../../engine/graph/topology';
import type { Suggestion } from '../../engine/questions/channels';
import type { ClientRow, NodeFigures, NodeReport } from '../../engine/questions/nodeReport';
import type { Payee } from '../../engine/questions/payees';
import type { Watchers } from '../../engine/questions/watchers';
import { hasWallets } from '../../engine/scenario/additions';
import { CLIENTS } from '../../engine/schemes/lightning/assumptions';
import type { Settings } from '../../engine/schemes/settings';
import { butBroadcasts, interceptedNoun, noneSeen } from './overall';
import { type Figure, medianEntropyFigure, present, type Report, type Table } from './report';
import { assumptionsOf, listNodes, type Subject, setupOf } from './setup';

export interface NodeResult extends NodeReport<string> {
  node: string;
  adversaries: string[];
  suggestions?: Suggestion[];
  alone?: Watchers;
  pays?: Payee[];
  clients?: ClientRow[];
  /** For a wallet whose provider is an adversary: what the others learn without it. */
  withoutProvider?: NodeReport<string>;
}

export const ABOUT_SUSPICION =
  'Suspicion is the mean probability that the adversaries put on this node; lower is better.';

/** The figures by which a node's channels are compared. */
export const NODE_FIGURES: Record<string, (report: NodeFigures) => string> = {
  Seen: ({ intercepted }) => formatShare(intercepted),
  Named: ({ named }) => formatShare(named),
  Suspicion: ({ suspicion }) => formatSuspicion(suspicion),
};

export function nodeSentence(
  node: string,
  report: NodeReport<string>,
  topology: Topology,
  settings: Settings,
): string {
  const name = nameWithinSentence(topology, node);
  const noun = interceptedNoun(settings);
  const theirs = `the ${noun}s ${soughtRole(settings) === 'sender' ? 'from' : 'to'} ${name}`;
  if (!report.entropy)
    return `The adversaries see none of ${theirs}${butBroadcasts(settings) ?? '.'}`;
  const naming =
    report.named > 0
      ? `and name it outright in ${formatShare(report.named)}`
      : 'but never name it outright';
  return `The adversaries see ${formatShare(report.intercepted)} of ${theirs}, ${naming}.`;
}

/** Finer than other shares, since a well hidden node's is below 1%. */
export function formatSuspicion(suspicion: number): string {
  return formatShare(suspicion, suspicion < 0.1 ? 2 : 1);
}

/** Whether a change lowers suspicion by enough to show. */
export function helps(after: NodeReport<string> | null, before: NodeReport<string>): boolean {
  if (!after || after.suspicion >= before.suspicion) return false;
  return formatSuspicion(after.suspicion) !== formatSuspicion(before.suspicion);
}

export const NO_CHANNEL_HELPS = 'None of these channels would help.';

function verdictOn([best]: Suggestion[], now: NodeReport<string>): string {
  return helps(best?.report ?? null, now)
    ? `The best of these channels is to ${best.peer}.`
    : NO_CHANNEL_HELPS;
}

/** The tiles under the sentence. */
export function nodeFigures(report: NodeReport<string>, settings: Settings): Figure[] {
  const tile = (name: string, detail: string, help: string) => ({
    ...{ name, detail, help },
    value: NODE_FIGURES[name](report),
  });
  const aboutEntropy = 'How uncertain the adversaries are left when they see this node.';
  return [
    tile('Seen', 'of all', 'The share that passes an adversary.'),
    tile('Named', 'of all', 'The share for which this node is the only suspect.'),
    tile('Suspicion', 'on average', ABOUT_SUSPICION),
    {
      ...medianEntropyFigure(report.entropy?.median, noneSeen(settings), aboutEntropy),
      name: 'Its median entropy',
    },
  ];
}

/** The provider of a wallet; undefined for any other node. */
export function hostOf(topology: Topology, node: string): string | undefined {
  const [row] = nodesOf(topology, [node]);
  if (!isEndpoint(topology, row)) return undefined;
  return topology.ids[topology.source[topology.target.indexOf(row)]];
}

/** A wallet's own name starts with a capital, so it suits only the start of a sentence. */
export function nameWithinSentence(topology: Topology, node: string): string {
  return hostOf(topology, node) ? 'the wallet' : nodeNamer(topology)(node);
}

/** What a wallet's provider learns. It holds whoever the adversaries are, so it comes first. */
export function providerSentence(topology: Topology, node: string): string | undefined {
  const host = hostOf(topology, node);
  if (host === undefined) return undefined;
  return `The wallet's provider, ${nodeNamer(topology)(host)}, knows of every payment that it sends or receives, with the amount and time. If the provider also finds the routes (a trampoline), it learns each recipient too.`;
}

/** A wallet's figures repeat what its provider knows, if that is an adversary. These are the rest. */
export function adversariesBesideProvider(
  topology: Topology,
  node: string,
  adversaries: string[],
): string[] | undefined {
  const host = hostOf(topology, node);
  const others = adversaries.filter((id) => id !== host);
  return others.length < adversaries.length ? others : undefined;
}

export const PROVIDER_IS_ADVERSARY = 'The provider is one of the adversaries.';

export function othersSentence({ intercepted, named, suspicion }: NodeFigures): string {
  if (intercepted === 0) return "Without it, no adversary sees any of the wallet's payments.";
  return `Without it, the others see ${formatShare(intercepted)} of the wallet's payments and name it outright in ${formatShare(named)}, a suspicion of ${formatSuspicion(suspicion)}.`;
}

export function estimateRemark({ simulated }: NodeReport<string>): string | undefined {
  return (
    simulated &&
    'These figures are estimates from simulated runs, of which one node has few. Another seed shows how much they vary.'
  );
}

export function cannotHost(topology: Topology, host: string, settings: Settings): string {
  if (!hasWallets(settings)) return 'Wallets belong to Lightning. Go back to it, or choose a node.';
  return `${nodeNamer(topology)(host)} cannot host a wallet: its channels are disabled, stale or unable to carry the amount.`;
}

/** What the absence of wallets means for a public node's figures. */
export function walletRemark(topology: Topology, node: string, settings: Settings) {
  if (!hasWallets(settings) || settings.wallets > 0 || hostOf(topology, node)) return undefined;
  return 'Wallets behind public nodes would add cover and are left out, so this exposure is an upper bound.';
}

export const WALLET_QUESTION = 'I use a wallet';
export const WALLET_OFFER = 'A wallet is not listed in the network, but its provider is.';
export const WATCHERS_QUESTION = 'Who can see me, acting alone?';
export const CLIENTS_QUESTION = 'Which client do I run?';
export const COVER_QUESTION = 'How well am I hidden, and by whom?';

export function aboutCover(name: string): string {
  return `When ${name} is seen, the mean probability that falls on each other node.`;
}

export function aboutRelays(name: string, { suspicion }: NodeFigures): string {
  return `The suspicion that each earns as the nearest adversary, with the share that it sees. Suspicion is the mean probability put on ${name}: ${formatSuspicion(suspicion)} in all.`;
}

export function payeesQuestion(settings: Settings): string {
  return soughtRole(settings) === 'sender' ? 'I pay these few nodes' : 'These few nodes pay me';
}

/** A row of `NODE_FIGURES`, or dashes where there are none. */
function figureRow(name: string, figures?: NodeFigures | null, blank = '–'): string[] {
  return [name, ...Object.values(NODE_FIGURES).map((word) => (figures ? word(figures) : blank))];
}

const FIGURE_NAMES = Object.keys(NODE_FIGURES);

export function watchersTable({ ranked, tried }: Watchers, topology: Topology): Table {
  const name = nodeNamer(topology);
  const meaning = present(
    'Each row is what that node learns as the only adversary.',
    tried && `Only ${counted(tried, 'likely node')} were tried.`,
  );
  return {
    title: WATCHERS_QUESTION,
    columns: ['Node', ...FIGURE_NAMES],
    rows: ranked.map((one) => figureRow(name(one.node), one)),
    footnote: ranked.length > 0 ? meaning.join(' ') : 'No node sees anything by itself.',
  };
}

const WHY_NO_PAYMENT = {
  itself: 'is this node itself',
  'no route': 'has no route for this amount, or a weight of 0',
};

export function payeesTable(payees: Payee[], topology: Topology, settings: Settings): Table {
  const name = nodeNamer(topology);
  const role = soughtRole(settings);
  const honest = payees.flatMap(({ node, takenAsHonest }) => (takenAsHonest ? node : []));
  return {
    title: payeesQuestion(settings),
    columns: [role === 'sender' ? 'To' : 'From', ...FIGURE_NAMES],
    rows: payees.map(({ node, figures }) => figureRow(name(node), figures)),
    footnote: present(
      ...payees.map(({ node, why }) => why && `${name(node)} ${WHY_NO_PAYMENT[why]}.`),
      honest.length > 0 &&
        `An adversary counts as honest in its own row: ${listNodes(honest, topology)}.`,
      `The adversaries do not know this choice, and weigh every ${role} as before.`,
    ).join(' '),
  };
}

export function clientsTable(rows: ClientRow[]): Table {
  const known = rows.flatMap(({ figures }) => figures?.suspicion ?? []);
  const isWhole = rows.every(({ figures, why }) => figures ?? why);
  const ends = new Set([Math.min(...known), Math.max(...known)].map(formatSuspicion));
  const range = `${ends.size > 1 ? 'ranges from' : 'is'} ${[...ends].join(' to ')}`;
  return {
    title: CLIENTS_QUESTION,
    columns: ['Client', ...FIGURE_NAMES],
    rows: rows.map(({ client, figures, why }) =>
      figureRow(CLIENTS[client].name, figures, why ? '–' : '…'),
    ),
    footnote: present(
      known.length > 1 && `${isWhole ? 'Over these clients' : 'So far'}, suspicion ${range}.`,
      ...rows.map(({ client, why }) => why && `Under ${CLIENTS[client].name}, ${why}`),
      'Each row takes the whole network to run that client.',
    ).join(' '),
  };
}

export function nodeReport(result: NodeResult, subject: Subject): Report {
  const { node, adversaries, suggestions, cover, relays, alone, pays, clients } = result;
  const {
    settings,
    network: { topology },
  } = subject;
  const name = nodeNamer(topology);
  const { withoutProvider } = result;
  const cells = (report: NodeReport<string>) => [
    ...Object.values(NODE_FIGURES).map((figure) => figure(report)),
    report.entropy ? formatBits(report.entropy.median) : noneSeen(settings),
  ];
  const tried = (suggestions ?? []).flatMap(({ peer, why, report }) =>
    report ? [[`+ ${name(peer)}`, ...cells(report), why]] : [],
  );
  const why = tried.length > 0 ? 'Tried because' : '';
  return {
    sentence: present(
      providerSentence(topology, node),
      nodeSentence(node, result, topology, settings),
      withoutProvider && `${PROVIDER_IS_ADVERSARY} ${othersSentence(withoutProvider)}`,
    ).join(' '),
    setup: setupOf(subject, adversaries),
    figures: [],
    remarks: present(
      estimateRemark(result),
      walletRemark(topology, node, settings),
      ABOUT_SUSPICION,
      ...assumptionsOf(subject),
    ),
    tables: [
      {
        columns: ['Channels', ...Object.keys(NODE_FIGURES), 'Median entropy', why],
        rows: [['as they are', ...cells(result)], ...tried],
        footnote: suggestions && verdictOn(suggestions, result),
      },
      ...(alone ? [watchersTable(alone, topology)] : []),
      ...(pays ? [payeesTable(pays, topology, settings)] : []),
      ...(clients ? [clientsTable(clients)] : []),
      {
        columns: ['Hidden by', 'Mean probability'],
        rows: cover.map((one) => [name(one.node), formatShare(one.probability)]),
      },
      {
        columns: ['Nearest adversary', 'Seen', 'Suspicion'],
        rows: relays.map((one) => [
          name(one.node),
          formatShare(one.intercepted),
          formatSuspicion(one.suspicion),
        ]),
      },
    ],
  };
}
