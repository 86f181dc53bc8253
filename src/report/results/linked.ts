import { soughtRole } from '../../engine/analysis/settingsInUse';
import { counted, formatBits, formatCount, formatShare } from '../../engine/format';
import { nameIn } from '../../engine/graph/nodeNames';
import type { Topology } from '../../engine/graph/topology';
import {
  type LinkedResult,
  type LinkedSettings,
  type LinkedStep,
  NAMED_AT,
} from '../../engine/questions/linked';
import { schemeOf } from '../../engine/schemes/registry';
import type { Settings } from '../../engine/schemes/settings';
import { nameWithinSentence } from './node';
import { interceptedNoun } from './overall';
import { formatInterval } from './pooling';
import { present, type Report } from './report';
import { assumptionsOf, type Subject, setupOf } from './setup';

function shareNamed({ named, namedLow, namedHigh }: LinkedStep, digits?: number): string {
  const format = (share: number) => formatShare(share, digits);
  return `${format(named)} (${formatInterval([namedLow, namedHigh], format)})`;
}

export function linkedSentence(
  result: LinkedResult,
  { missed }: LinkedSettings,
  settings: Settings,
  topology: Topology,
) {
  const name = result.node && nameWithinSentence(topology, result.node);
  const role = soughtRole(settings);
  const seen = interceptedNoun(settings);
  const last = result.steps.at(-1);
  if (!last) {
    const whose = name === undefined ? '' : ` ${role === 'sender' ? 'from' : 'to'} ${name}`;
    return `No ${seen}${whose} is intercepted, so there are none to link.`;
  }
  const thing = missed === 'known' ? `linked ${schemeOf(settings).noun}` : `intercepted ${seen}`;
  const atLeast = result.lowerBound ? 'at least ' : '';
  const { estimate, low, high } = result.halfNamed;
  if (estimate === null) {
    const share = `${atLeast}${shareNamed(last, 0)}`;
    const named =
      name === undefined
        ? `${share} of ${role}s are named`
        : `${name} is named ${share} of the time`;
    return `After ${counted(last.transactions, thing)}, ${named}: not yet half.`;
  }
  const range =
    low === high ? '' : ` (95% range: ${low} to ${high ?? `over ${last.transactions}`})`;
  const named =
    result.node === undefined
      ? `Half of the ${role}s are named`
      : `${nameIn(topology, result.node)} is named half of the time`;
  return `${named} after ${result.lowerBound ? 'at most ' : ''}${counted(estimate, thing)}${range}.`;
}

/** What the simulation assumes, to be shown beside its result. */
export function linkedAssumptions(
  { node, lowerBound }: Pick<LinkedResult, 'node' | 'lowerBound'>,
  { missed, trials }: LinkedSettings,
  settings: Settings,
): string[] {
  const { epochs, stems } = schemeOf(settings).capabilities;
  const posterior = `${formatShare(NAMED_AT)} of the posterior`;
  return present(
    node === undefined
      ? `An estimate from ${formatCount(trials)} simulated ${soughtRole(settings)}s. One is named once it holds ${posterior}.`
      : `An estimate from ${formatCount(trials)} trials of this node. It is named once it holds ${posterior}.`,
    missed === 'known'
      ? 'The adversary knows how many it missed, and missed ones count.'
      : 'The adversary does not know how many it missed, and only intercepted ones count.',
    lowerBound &&
      "The adversary's likelihoods are simulated too. Exact ones would do a little better, so the shares named are lower bounds.",
    stems && 'Only stems are linked. The broadcasts that follow would tell more.',
    epochs &&
      'This protocol fixes its routes for an epoch, so count one transaction per epoch. The privacy graph is kept the same.',
  );
}

export function linkedReport(
  result: LinkedResult & { adversaries: string[] },
  linked: LinkedSettings,
  subject: Subject,
): Report {
  const rows = result.steps.map((step) => [
    String(step.transactions),
    formatBits(step.entropy.median),
    `${step.entropy.mean.toFixed(2)} ± ${step.meanMargin.toFixed(2)}`,
    shareNamed(step),
  ]);
  return {
    sentence: linkedSentence(result, linked, subject.settings, subject.network.topology),
    setup: setupOf(subject, result.adversaries),
    figures: [],
    remarks: [...linkedAssumptions(result, linked, subject.settings), ...assumptionsOf(subject)],
    tables: [{ columns: ['Linked', 'Median entropy', 'Mean', 'Named'], rows }],
  };
}
