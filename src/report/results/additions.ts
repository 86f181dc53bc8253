import { type Addition, endsOf, hasWallets } from '../../engine/scenario/additions';
import type { Settings } from '../../engine/schemes/settings';

/** Without an article, as in 'wallet at ACINQ'. */
export function additionInWords(addition: Addition, nameOf: (id: string) => string): string {
  const ends = endsOf(addition).map(nameOf).join(' and ');
  return `${addition.kind === 'channel' ? 'channel between' : 'wallet at'} ${ends}`;
}

/** The reason that one of `idleAdditions` is left out. */
export function whyIdle({ kind }: Addition, settings: Settings): string {
  if (kind === 'channel') return 'an end takes no part';
  return hasWallets(settings) ? 'its host takes no part' : 'wallets belong to Lightning';
}
