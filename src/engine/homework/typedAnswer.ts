import { InputError, messageOf } from '../errors';
import { quoted } from '../files/text';
import type { Question } from '../lessons/lesson';
import type { Unit } from '../lessons/measures';
import { isAmbiguous, parseTyped } from '../typedNumbers';

/** Allows for the rounding of the engine's own value. */
const ROUNDING = 1e-6;

/** Reads 2.5, 2,5, "2.5 bits" or 5/2. A share may be 40%, 40, 0.4 or 2/5. */
export function parseAnswer(typed: string, unit: Unit): number {
  let text = typed.trim().replace(/\s*bits?$/i, '');
  if (isAmbiguous(text.replace('%', ''))) {
    if (unit === '') {
      throw new InputError(
        `${quoted(typed)} has two readings. Use a point, or leave the comma out.`,
      );
    }
    // No share or entropy runs to thousands.
    text = text.replace(',', '.');
  }
  const [, above, below] = /^([^/%]+)\/([^/%]+)$/.exec(text) ?? [];
  const value = below ? parseTyped(above) / parseTyped(below) : parseTyped(text);
  if (!Number.isFinite(value)) {
    throw new InputError(`${quoted(typed)} is not a number. Write it as in 2.5 or 5/2.`);
  }
  const lacksPercentSign = unit === '%' && value > 1 && !/[%/]/.test(text);
  return lacksPercentSign ? parseTyped(`${text}%`) : value;
}

/** What is in an answer's field: nothing, a value, or why it is no number. */
export function understand(typed: string, unit: Unit): { value?: number; error?: string } {
  try {
    return typed.trim() ? { value: parseAnswer(typed, unit) } : {};
  } catch (error) {
    return { error: messageOf(error) };
  }
}

export function isCloseEnough({ tolerance }: Question, given: number, right: number): boolean {
  return Math.abs(given - right) <= tolerance + ROUNDING;
}

/** A value in a question's unit, with more digits than a figure has. */
export function formatAnswer(value: number, unit: Unit): string {
  const number = Number((unit === '%' ? 100 * value : value).toFixed(4));
  return unit === 'bits' ? `${number} ${number === 1 ? 'bit' : 'bits'}` : `${number}${unit}`;
}
