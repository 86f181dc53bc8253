import { InputError } from '../errors';
import { nodesInShare } from '../graph/nodesInShare';
import { parseFilter } from '../nodes/filterSyntax';
import { isAmbiguous, parseTyped } from '../typedNumbers';

export const STRATEGIES = {
  degree: 'Most connected',
  betweenness: 'Most central',
  capacity: 'Best funded',
  random: 'At random',
  greedy: 'Worst case',
} as const;
export type Strategy = keyof typeof STRATEGIES;

export type SizedRule = { by: Strategy; count: number } | { by: Strategy; share: number };

/** All the nodes that take part and pass a filter, in whichever network it is used on. */
export interface FilterRule {
  by: 'where';
  filter: string;
}

export type AdversaryRule = SizedRule | FilterRule;

/** Node ids, or a rule that picks them. */
export type Adversaries = string[] | AdversaryRule;

function isStrategy(word: string): word is Strategy {
  return Object.hasOwn(STRATEGIES, word);
}

export function isSized(adversaries: Adversaries): adversaries is SizedRule {
  return !Array.isArray(adversaries) && adversaries.by !== 'where';
}

export function filterOf(adversaries: Adversaries): string | undefined {
  return Array.isArray(adversaries) || isSized(adversaries) ? undefined : adversaries.filter;
}

/** Checks what can be checked without a network. */
export function filterRule(filter: string): FilterRule {
  parseFilter(filter);
  return { by: 'where', filter: filter.trim() };
}

/** Reads `none`, ids separated by commas, or a rule such as degree:1% or where:address=tor. */
export function parseAdversaries(text: string): Adversaries {
  if (text.trim().toLowerCase() === 'none') return [];
  const filter = /^\s*where\s*:(.*)$/is.exec(text)?.[1];
  if (filter !== undefined) return filterRule(filter);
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
  if (adversaries.by === 'where') return `where:${adversaries.filter}`;
  const size =
    'count' in adversaries
      ? adversaries.count
      : `${Number((100 * adversaries.share).toPrecision(12))}%`;
  return `${adversaries.by}:${size}`;
}

export function adversaryCount(rule: SizedRule, nodeCount: number): number {
  return 'count' in rule ? Math.min(rule.count, nodeCount) : nodesInShare(rule.share, nodeCount);
}

export function isRandomRule(
  adversaries: Adversaries,
): adversaries is AdversaryRule & { by: 'random' } {
  return !Array.isArray(adversaries) && adversaries.by === 'random';
}
