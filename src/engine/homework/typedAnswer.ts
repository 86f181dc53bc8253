import { InputError } from '../errors';
import { quoted } from '../files/text';
import type { Question } from '../lessons/lesson';
import type { Unit } from '../lessons/measures';
import { isAmbiguous, parseTyped } from '../typedNumbers';

/** Allows for the rounding of the engine's own value. */
const ROUNDING = 1e-6;

/** Reads 2.5, 2,5, "2.5 bits" or 5/2. Where the unit is %, both 40 and 40% are 0.4, as is 2/5. */
export function parseAnswer(typed: string, unit: Unit): number {
  const text = typed.trim().replace(/\s*bits?$/i, '');
  if (isAmbiguous(text.replace('%', ''))) {
    throw new InputError(`${quoted(typed)} has two readings. Use a point, or leave the comma out.`);
  }
  const [, above, below] = /^([^/%]+)\/([^/%]+)$/.exec(text) ?? [];
  const value = below
    ? parseTyped(above) / parseTyped(below)
    : parseTyped(unit === '%' && !text.includes('%') ? `${text}%` : text);
  if (Number.isFinite(value)) return value;
  throw new InputError(`${quoted(typed)} is not a number. Write it as in 2.5 or 5/2.`);
}

export function isCloseEnough({ tolerance }: Question, given: number, right: number): boolean {
  return Math.abs(given - right) <= tolerance + ROUNDING;
}

/** A value in a question's unit, with more digits than a figure has. */
export function formatAnswer(value: number, unit: Unit): string {
  const number = Number((unit === '%' ? 100 * value : value).toFixed(4));
  return unit === 'bits' ? `${number} ${number === 1 ? 'bit' : 'bits'}` : `${number}${unit}`;
}
