import { soughtRole } from '../../engine/analysis/settingsInUse';
import { formatBits, formatShare } from '../../engine/format';
import { isEndpoint } from '../../engine/graph/growth';
import { nodeNamer } from '../../engine/graph/nodeNames';
import type { Suggestion } from '../../engine/questions/channels';
import type { NodeReport } from '../../engine/questions/nodeReport';
import { schemeOf } from '../../engine/schemes/registry';
import type { Settings } from '../../engine/schemes/settings';
import { butBroadcasts, interceptedNoun, noneSeen } from './overall';
import { present, type Report } from './report';
import { assumptionsOf, type Subject, setupOf } from './setup';

export interface NodeResult extends NodeReport<string> {
  node: string;
  adversaries: string[];
  suggestions?: Suggestion[];
}

export const ABOUT_SUSPICION =
  'Suspicion is the mean probability that the adversaries put on this node; lower is better.';

/** The figures by which a node's channels are compared. */
export const NODE_FIGURES: Record<string, (report: NodeReport<string>) => string> = {
  Seen: ({ intercepted }) => formatShare(intercepted),
  Named: ({ named }) => formatShare(named),
  Suspicion: ({ suspicion }) => formatSuspicion(suspicion),
};

export function nodeSentence(name: string, report: NodeReport<string>, settings: Settings): string {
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

/** What wallets, or their absence, mean for one node's figures. */
export function walletRemark(node: string, { network, settings }: Subject): string | undefined {
  const { topology } = network;
  const row = topology.ids.indexOf(node);
  if (isEndpoint(topology, row)) {
    const host = topology.ids[topology.source[topology.target.indexOf(row)]];
    return `Its host, ${nodeNamer(topology)(host)}, knows of every payment that the wallet sends or receives. These figures are for the adversaries.`;
  }
  if (settings.wallets > 0 || !schemeOf(settings).parameters(settings).includes('wallets'))
    return undefined;
  return 'Wallets behind public nodes would add cover and are left out, so this exposure is an upper bound.';
}

export function nodeReport(result: NodeResult, subject: Subject): Report {
  const { node, adversaries, suggestions, cover, relays } = result;
  const name = nodeNamer(subject.network.topology);
  const cells = (report: NodeReport<string>) => [
    ...Object.values(NODE_FIGURES).map((figure) => figure(report)),
    report.entropy ? formatBits(report.entropy.median) : noneSeen(subject.settings),
  ];
  const tried = (suggestions ?? []).flatMap(({ peer, why, report }) =>
    report ? [[`+ ${name(peer)}`, ...cells(report), why]] : [],
  );
  const why = tried.length > 0 ? 'Tried because' : '';
  return {
    sentence: nodeSentence(name(node), result, subject.settings),
    setup: setupOf(subject, adversaries),
    figures: [],
    remarks: present(walletRemark(node, subject), ABOUT_SUSPICION, ...assumptionsOf(subject)),
    tables: [
      {
        columns: ['Channels', ...Object.keys(NODE_FIGURES), 'Median entropy', why],
        rows: [['as they are', ...cells(result)], ...tried],
        footnote: suggestions && verdictOn(suggestions, result),
      },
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
