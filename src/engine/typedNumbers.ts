import { AMBIGUOUS, parseNumber } from './files/numbers';

/**
 * A number as the importer reads it, or a percentage of one, or else NaN. The product itself writes
 * counts and amounts as 1,500, so where `isCounted` that is fifteen hundred and not ambiguous.
 */
export function parseTyped(typed: string, isCounted = false): number {
  const text = typed.replace(/%\s*$/, '').trim();
  const value = parseNumber(isCounted && AMBIGUOUS.test(text) ? text.replace(',', '') : text);
  // Rounding keeps 1.1% exactly 0.011, which dividing alone does not.
  return typed.includes('%') ? Number((value / 100).toPrecision(15)) : value;
}

/** Whether the text has two readings: 1,500 as a weight, or 1.500 as a count or an amount. */
export function isAmbiguous(typed: string, isCounted = false): boolean {
  return AMBIGUOUS.test(typed.trim()) && typed.includes(isCounted ? '.' : ',');
}
