import type { Interval } from '../../engine/analysis/intervals';
import type { RankedObservation } from '../../engine/analysis/observations';
import type { Analysis } from '../../engine/analysis/result';
import { soughtRole } from '../../engine/analysis/settingsInUse';
import { counted, formatBits, formatCount, formatShare } from '../../engine/format';
import { nodeNamer } from '../../engine/graph/nodeNames';
import { abbreviateObservation } from '../../engine/model/observation';
import { schemeOf } from '../../engine/schemes/registry';
import type { Settings } from '../../engine/schemes/settings';
import {
  butBroadcasts,
  interceptedNoun,
  noneSeen,
  overallFigures,
  roughEntropyRemark,
} from './overall';
import { formatInterval, formatMargin, isWide, poolingRemark } from './pooling';
import {
  type Figure,
  type Headline,
  medianEntropyFigure,
  present,
  type Report,
  type Table,
} from './report';
import { assumptionsOf, listNodes, type Subject, schemeInWords } from './setup';

/** A figure or remark that is added here appears in the page, the terminal and CSV. */
export function analysisHeadline(analysis: Analysis, settings: Settings): Headline {
  return {
    sentence: sentenceOf(analysis, settings),
    figures: analysisFigures(analysis, settings),
    remarks: remarksOn(analysis),
  };
}

function sentenceOf(analysis: Analysis, settings: Settings): string {
  const things = `${schemeOf(settings).noun}s`;
  const { intercepted, identified, transactions, placements } = analysis;
  const adversaries = analysis.adversaries.length;
  if (transactions === 0)
    return `No honest node can send anything, so there are no ${things} to see.`;
  if (adversaries === 0) return `With no adversaries, no ${things} are seen.`;

  const s = adversaries === 1 ? 's' : '';
  const these = adversaries === 1 ? 'This node' : `These ${counted(adversaries, 'node')}`;
  const who =
    placements > 1
      ? `On average, ${counted(adversaries, settings.sybils > 0 || settings.redraw === 'yes' ? 'node' : 'random node')}`
      : these;
  const seen = `${interceptedNoun(settings)}s`;
  if (identified === null) {
    const ending = butBroadcasts(settings) ?? ', so there is no entropy to measure.';
    return `${who} see${s} no ${seen}${ending}`;
  }
  const role = soughtRole(settings);
  const naming =
    identified === 0
      ? `but never name${s} the ${role} outright`
      : `and name${s} the ${role} of ${formatShare(identified)} of those`;
  return `${who} see${s} ${formatShare(intercepted)} of ${seen}, ${naming}.`;
}

export function analysisFigures(analysis: Analysis, settings: Settings): Figure[] {
  const { intercepted, identified, bestGuess, entropy, sampled, transactions, intervals } =
    analysis;
  const things = `${interceptedNoun(settings)}s`;
  const none = noneSeen(settings);
  const role = soughtRole(settings);
  const share = (value: number | null, detail: string, interval?: Interval, margin?: number) => {
    if (value === null) return { value, detail: none };
    // The spread between placements has the noise of their simulations in it.
    if (isWide(interval)) {
      const range = formatInterval(interval, formatShare);
      return {
        value: formatShare(value),
        detail: range,
        inFull: { detail: `${detail} (${range})` },
      };
    }
    const shown = margin === undefined ? detail : formatMargin(margin, 'share');
    return { value: formatShare(value), detail: shown };
  };
  const median = medianEntropyFigure(
    entropy?.median,
    none,
    'What the adversary still does not know. Each bit doubles the number of equally likely suspects.',
  );
  return [
    {
      name: 'Intercepted',
      ...share(
        transactions > 0 ? intercepted : null,
        'of all sent',
        intervals?.intercepted,
        sampled?.interceptedMargin,
      ),
      help: `The share of honest ${things} that pass an adversary.`,
    },
    {
      name: 'Identified',
      ...share(identified, 'of those', intervals?.identified),
      help: `The share of intercepted ${things} with only one possible ${role}.`,
    },
    {
      name: 'Best guess',
      ...share(bestGuess, 'is right', intervals?.bestGuess, sampled?.bestGuessMargin),
      help: `How often the likeliest suspect is the ${role} of an intercepted one.`,
    },
    settings.entropy === 'min' ? { ...median, name: 'Median min-entropy' } : median,
  ];
}

function remarksOn(analysis: Analysis): string[] {
  const { firstSpyRecall, firstSpyPrecision, leftOut, sampled, placements, entropy, intervals } =
    analysis;
  return present(
    analysis.nodes === 0 &&
      'No edge is usable: there are none, or they are disabled or cannot carry the amount.',
    firstSpyRecall !== undefined &&
      firstSpyPrecision !== undefined &&
      `Blaming the first node seen (first spy) has ${formatShare(firstSpyRecall)} recall and ${formatShare(firstSpyPrecision)} precision.`,
    leftOut && `The limit on hops leaves out at most ${formatShare(leftOut)}.`,
    sampled && `From ${counted(sampled.samples, 'simulated run')}, with 95% margins: an estimate.`,
    placements > 1 && poolingRemark(analysis),
    entropy &&
      intervals?.meanEntropy &&
      `Mean entropy: ${formatBits(entropy.mean)} (${formatInterval(intervals.meanEntropy, formatBits)}).`,
  );
}

export function analysisReport(analysis: Analysis, subject: Subject): Report {
  const { network, settings } = subject;
  const { nodes, arcs, adversaries, placements } = analysis;
  const headline = analysisHeadline(analysis, settings);
  const name = nodeNamer(network.topology);
  const pooled = `${formatCount(placements)} random placements, pooled`;
  return {
    ...headline,
    figures: [...headline.figures, ...overallFigures(analysis.overall, settings)],
    setup: [
      ['Network', `${network.title}: ${counted(nodes, 'usable node')}, ${counted(arcs, 'arc')}`],
      ['Scheme', schemeInWords(settings)],
      ['Adversaries', placements > 1 ? pooled : listNodes(adversaries, network.topology)],
    ],
    remarks: present(
      ...headline.remarks,
      analysis.overall && roughEntropyRemark(analysis),
      absentRemark(analysis, subject),
      ...assumptionsOf(subject),
    ),
    tables: [entropyTable(analysis), picksTable(analysis, name)],
  };
}

/** What the page draws as a box. */
function entropyTable({ entropy, ceilingBits }: Analysis): Table {
  const bits = (value: number) => String(Number(value.toFixed(2)));
  const row = entropy && [
    `${bits(entropy.q1)} to ${bits(entropy.q3)}`,
    `${bits(entropy.min)} to ${bits(entropy.max)}`,
    bits(entropy.mean),
    bits(ceilingBits),
  ];
  return {
    title: 'Entropy in bits',
    columns: ['Quartiles', 'Range', 'Mean', 'Most possible'],
    rows: row ? [row] : [],
  };
}

/** The worst case's gain against its budget. */
function picksTable({ picks = [] }: Analysis, name: (id: string) => string): Table {
  const rows = picks.map(({ node, intercepted }, at) => [
    String(at + 1),
    formatShare(intercepted),
    formatShare(intercepted - (picks[at - 1]?.intercepted ?? 0), 2),
    name(node),
  ]);
  return { columns: ['Pick', 'Intercepted', 'Gain', 'Node'], rows };
}

export const OBSERVATION_COLUMNS = ['Share', 'Entropy', 'Suspects', 'Seen as'];

export function observationCells(
  seen: RankedObservation<string>,
  name: (id: string) => string,
): string[] {
  return [
    `${Number((100 * seen.probability).toPrecision(3))}%`,
    formatBits(seen.entropy),
    formatCount(seen.suspects),
    present(abbreviateObservation(seen, name), alikeInWords(seen)).join(' '),
  ];
}

/** Follows an observation that stands for several timelocks. Its share is that of each. */
export function alikeInWords({ alikeUpTo }: RankedObservation<string>): string | undefined {
  return alikeUpTo === undefined ? undefined : `and each up to ${alikeUpTo}`;
}

/** Names the chosen adversaries that the result leaves out. */
export function absentRemark(
  { absent }: Pick<Analysis, 'absent'>,
  { network }: Subject,
): string | false {
  return (
    absent.length > 0 &&
    `No usable edge, so taking no part: ${listNodes(absent, network.topology)}.`
  );
}
