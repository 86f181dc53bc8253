import { counted, formatShare } from '../format';
import { COST_CAVEATS } from '../schemes/lightning/costs/arcCosts';
import { SCHEMES } from '../schemes/registry';
import type { Settings } from '../schemes/settings';
import type { Summary } from './tally';

/** 'recipient' only where the scheme has one and it is asked about. */
export function soughtRole(settings: Settings): Settings['about'] {
  return SCHEMES[settings.scheme].parameters(settings).includes('about')
    ? settings.about
    : 'sender';
}

/** What a deployed protocol's or a client's model leaves out, if the settings choose one. */
export function caveatOf({ scheme, cost }: Settings): string | undefined {
  const isClient = scheme === 'lightning' && ['lnd', 'cln', 'eclair', 'ldk'].includes(cost);
  return isClient && cost !== 'auto' && cost !== 'paper-or-weight'
    ? COST_CAVEATS[cost]
    : SCHEMES[scheme].caveat;
}

/** The answer in one sentence, for the page, the terminal and screen readers. */
export function sentenceOf(
  summary: Summary & { placements?: number },
  adversaries: number,
  settings: Settings,
): string {
  const things = `${SCHEMES[settings.scheme].noun}s`;
  const { intercepted, identified, transactions } = summary;
  if (transactions === 0)
    return `No honest node can send anything, so there are no ${things} to see.`;
  if (adversaries === 0) return `With no adversaries, no ${things} are seen.`;

  const s = adversaries === 1 ? 's' : '';
  const these = adversaries === 1 ? 'This node' : `These ${counted(adversaries, 'node')}`;
  const isPooled = (summary.placements ?? 1) > 1;
  const who = isPooled ? `On average, ${counted(adversaries, 'random node')}` : these;
  if (identified === null) return `${who} see${s} no ${things}, so there is no entropy to measure.`;
  const role = soughtRole(settings);
  const naming =
    identified === 0
      ? `but never name${s} the ${role} outright`
      : `and name${s} the ${role} of ${formatShare(identified)} of those`;
  return `${who} see${s} ${formatShare(intercepted)} of ${things}, ${naming}.`;
}
