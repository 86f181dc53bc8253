import { InputError } from '../errors';
import { nodesInShare } from '../graph/nodesInShare';
import { isAmbiguous, parseTyped } from '../typedNumbers';

export const STRATEGIES = {
  degree: 'Most connected',
  betweenness: 'Most central',
  random: 'At random',
  greedy: 'Worst case',
} as const;
export type Strategy = keyof typeof STRATEGIES;

export type AdversaryRule = { by: Strategy; count: number } | { by: Strategy; share: number };

/** Node ids, or a rule that picks them. */
export type Adversaries = string[] | AdversaryRule;

export function isStrategy(word: string): word is Strategy {
  return Object.hasOwn(STRATEGIES, word);
}

/** Reads ids separated by commas, or a rule such as degree:1% or random:12. */
export function parseAdversaries(text: string): Adversaries {
  const [, by = '', size] = /^\s*([a-z]+)\s*:(.*)$/.exec(text.toLowerCase()) ?? [];
  if (!isStrategy(by)) return text.split(',').flatMap((id) => id.trim() || []);
  const value = isAmbiguous(size, true) ? Number.NaN : parseTyped(size, !size.includes('%'));
  if (size.includes('%') && value > 0 && value <= 1) return { by, share: value };
  if (!size.includes('%') && Number.isInteger(value) && value >= 0) return { by, count: value };
  throw new InputError(
    `"${text}" needs a whole number of nodes, or a share above 0% and up to 100%, as in ${by}:12 or ${by}:1%.`,
  );
}

export function formatAdversaries(adversaries: Adversaries): string {
  if (Array.isArray(adversaries)) return adversaries.join(',');
  const size =
    'count' in adversaries
      ? adversaries.count
      : `${Number((100 * adversaries.share).toPrecision(12))}%`;
  return `${adversaries.by}:${size}`;
}

export function adversaryCount(rule: AdversaryRule, nodeCount: number): number {
  return 'count' in rule ? Math.min(rule.count, nodeCount) : nodesInShare(rule.share, nodeCount);
}
