import type { Overall } from '../../engine/analysis/overall';
import type { Analysis } from '../../engine/analysis/result';
import { soughtRole } from '../../engine/analysis/settingsInUse';
import { formatBits, formatShare } from '../../engine/format';
import { schemeOf } from '../../engine/schemes/registry';
import type { Settings } from '../../engine/schemes/settings';
import { formatInterval, formatMargin } from './pooling';
import { type Figure, present } from './report';

/** What the adversaries intercept. Under a stem scheme they may still hear the broadcast. */
export function interceptedNoun(settings: Settings): string {
  const { noun, capabilities } = schemeOf(settings);
  return capabilities.stems ? 'stem' : noun;
}

/** Stands in for a figure about intercepted transactions, when there are none. */
export function noneSeen(settings: Settings): string {
  return schemeOf(settings).capabilities.stems ? 'no stem seen' : 'none seen';
}

/** Ends a sentence which says that nothing is intercepted. Undefined when that is all there is to see. */
export function butBroadcasts(settings: Settings): string | undefined {
  if (!schemeOf(settings).capabilities.stems) return undefined;
  return settings.broadcast === 'diffusion'
    ? ', only the broadcasts that follow.'
    : '. The broadcasts that follow are left out.';
}

/** Under diffusion both are the mean entropy of everything, and a reader must know which to trust. */
export function roughEntropyRemark({ sampled, intercepted }: Analysis): string | undefined {
  return sampled && intercepted > 0.9999
    ? 'The overall entropy is the closer estimate of the mean. The other entropies come from fewer runs, and err upwards on a large network.'
    : undefined;
}

/** What the figures over all transactions count on these sides, such as 'all payments'. */
function overallScope(...sides: Settings[]): string {
  const nouns = new Set(sides.map((settings) => schemeOf(settings).noun));
  const all = `all ${nouns.size === 1 ? [...nouns][0] : 'transaction'}s`;
  const withStems = sides.filter((settings) => schemeOf(settings).capabilities.stems);
  const broadcasts = new Set(withStems.map(({ broadcast }) => broadcast));
  if (broadcasts.size !== 1) return all;
  return `${all}, ${broadcasts.has('diffusion') ? 'broadcasts included' : 'leaving out broadcasts after stems'}`;
}

export function overallTitle(...sides: Settings[]): string {
  return `Over ${overallScope(...sides)}`;
}

const UNITS = { bestGuess: 'share', entropyBits: 'bits' } as const;
const FORMATS = { share: formatShare, bits: formatBits };

/** A figure's interval over placements, or the margin of its simulation. */
function rangeOf(overall: Overall | null | undefined, figure: keyof typeof UNITS) {
  const [interval, margin] = [overall?.intervals?.[figure], overall?.margins?.[figure]];
  if (interval) return formatInterval(interval, FORMATS[UNITS[figure]]);
  return margin === undefined ? undefined : formatMargin(margin, UNITS[figure]);
}

/** A figure, and how far it can be trusted if it is an estimate. */
export function describeOverall(overall: Overall, figure: keyof typeof UNITS): string {
  const range = overall.simulated && rangeOf(overall, figure);
  return present(FORMATS[UNITS[figure]](overall[figure]), range && `(${range})`).join(' ');
}

export function overallFigures(overall: Overall | null | undefined, settings: Settings): Figure[] {
  const scope = overallScope(settings);
  const [guessRange, bitsRange] = [rangeOf(overall, 'bestGuess'), rangeOf(overall, 'entropyBits')];
  const inFull = (range?: string) => ({
    detail: present(
      range && `${range},`,
      `over ${scope}`,
      overall?.simulated && '(simulated)',
    ).join(' '),
  });
  return [
    {
      name: 'Overall best guess',
      value: overall ? formatShare(overall.bestGuess) : null,
      detail: guessRange ?? 'is right',
      help: `How often the likeliest suspect is the ${soughtRole(settings)}, over ${scope}.`,
      inFull: inFull(guessRange),
    },
    {
      name: 'Overall entropy',
      value: overall ? formatBits(overall.entropyBits) : null,
      detail: bitsRange ?? 'on average',
      help: `The mean Shannon entropy over ${scope}. Seeing nothing counts as an observation, so it can be compared between schemes.`,
      inFull: inFull(bitsRange),
    },
  ];
}
