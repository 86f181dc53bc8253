import * as v from 'valibot';
import { createRandom, randomIndex, shuffle } from '../random';
import { isChanceName } from '../rules/ruleFile';
import { parts, read, refuse } from '../storage/schema';
import { SETTINGS } from './measures';
import { items, MOST_ITEMS, SITUATION } from './stepSchema';

/** A student's name, or the number of one of the trials that check a lesson. */
export type Variant = string | number;

/** Between them, this many trials take every value of every list. */
export const TRIALS = MOST_ITEMS;

const ALTERNATIVE = parts({ ...SITUATION, solution: v.unknown() });
export type Alternative = Partial<v.InferOutput<typeof ALTERNATIVE>> & { label: string };

/** The same for a name in another case, or with other spaces. */
export function studentKey(name: string): string {
  return name.normalize('NFKC').trim().replace(/\s+/g, ' ').toLowerCase();
}

/**
 * Reads one entry of a step's `vary`, and draws from it. Marking draws again from the student's
 * name, so a change to how this draws is a change of format.
 */
export function drawAlternative(name: string, given: unknown, variant: Variant, step: number) {
  const isTrial = typeof variant === 'number';
  const random = createRandom(0, isTrial ? '' : studentKey(variant), step, name);
  const drawSeed = () => randomIndex(random, 2 ** 32);
  const values =
    name === 'seed' && given === 'any' ? Array.from({ length: TRIALS }, drawSeed) : given;
  const place = `vary.${name}`;
  const all = read(items(v.unknown(), 2), values, place).map((value, index) =>
    alternativeOf(name, value, index),
  );
  const drawn = isTrial
    ? shuffle([...all], random)[variant % all.length]
    : all[randomIndex(random, all.length)];
  return { all, drawn };
}

function alternativeOf(name: string, value: unknown, index: number): Alternative {
  if (name === 'situation') {
    const place = `vary.situation[${index}]`;
    return { ...read(ALTERNATIVE, value, place, place), label: `situation ${index + 1}` };
  }
  const label = `${name} ${JSON.stringify(value)}`;
  if (name === 'adversaries') return { label, scenario: { adversaries: value } };
  if (!SETTINGS.has(name) && !isChanceName(name))
    refuse('Each of vary', 'a setting, adversaries or situation', name);
  const [, ofMix] = name.split(/^mix\./);
  const scenario = ofMix
    ? { mix: { settings: { [ofMix]: value } } }
    : { settings: { [name]: value } };
  return { label, scenario };
}
