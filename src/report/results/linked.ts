import { soughtRole } from '../../engine/analysis/settingsInUse';
import { counted, formatBits, formatCount, formatShare } from '../../engine/format';
import { type LinkedResult, type LinkedSettings, NAMED_AT } from '../../engine/questions/linked';
import { schemeOf } from '../../engine/schemes/registry';
import type { Settings } from '../../engine/schemes/settings';
import type { Report } from './report';
import { assumptionsOf, type Subject, setupOf } from './setup';

export function linkedSentence(
  result: LinkedResult,
  { missed }: LinkedSettings,
  settings: Settings,
) {
  const { noun } = schemeOf(settings);
  const last = result.steps.at(-1);
  if (!last) return `No ${noun} is intercepted, so linking them reveals nothing.`;
  const thing = `${missed === 'known' ? 'linked' : 'intercepted'} ${noun}`;
  const people = `${soughtRole(settings)}s`;
  const { estimate, low, high } = result.halfNamed;
  if (estimate === null) {
    const share = `${formatShare(last.named, 0)} ± ${formatShare(last.namedMargin, 0)}`;
    return `After ${counted(last.transactions, thing)}, ${share} of ${people} are named: not yet half.`;
  }
  const range =
    low === high ? '' : ` (95% range: ${low} to ${high ?? `over ${last.transactions}`})`;
  return `Half of the ${people} are named after ${counted(estimate, thing)}${range}.`;
}

/** What the simulation assumes, to be shown beside its result. */
export function linkedAssumptions(
  { missed, trials }: LinkedSettings,
  settings: Settings,
): string[] {
  const fixesRoutes = schemeOf(settings).capabilities.epochs;
  return [
    `An estimate from ${formatCount(trials)} simulated ${soughtRole(settings)}s. One is named once it holds ${formatShare(NAMED_AT)} of the posterior.`,
    missed === 'known'
      ? 'The adversary knows how many it missed, and missed ones count.'
      : 'The adversary does not know how many it missed, and only intercepted ones count.',
    ...(fixesRoutes
      ? [
          'This protocol fixes its routes for an epoch, so count one transaction per epoch. The privacy graph is kept the same.',
        ]
      : []),
  ];
}

export function linkedReport(
  result: LinkedResult & { adversaries: string[] },
  linked: LinkedSettings,
  subject: Subject,
): Report {
  const rows = result.steps.map(({ transactions, entropy, meanMargin, named, namedMargin }) => [
    String(transactions),
    formatBits(entropy.median),
    `${entropy.mean.toFixed(2)} ± ${meanMargin.toFixed(2)}`,
    `${formatShare(named)} ± ${formatShare(namedMargin)}`,
  ]);
  return {
    sentence: linkedSentence(result, linked, subject.settings),
    setup: setupOf(subject, result.adversaries),
    figures: [],
    remarks: [...linkedAssumptions(linked, subject.settings), ...assumptionsOf(subject)],
    tables: [{ columns: ['Linked', 'Median entropy', 'Mean', 'Named'], rows }],
  };
}
