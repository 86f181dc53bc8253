import { sum } from '../arrays';
import { parameterValue, type Rule, type RuleFile, type RuleSettings } from './ruleFile';

/** 0.1 + 0.2 + 0.7 misses 1 by less than this, and is meant as 1. */
export const ROUNDING = 1e-12;

/** Each move's chance, and what the stated ones leave over, which is negative if they exceed 1. */
export function chancesIn(file: RuleFile, { moves }: Rule, settings: RuleSettings) {
  const stated = moves.map(({ chance }) =>
    typeof chance === 'string' ? parameterValue(file, chance, settings) : chance,
  );
  const left = 1 - sum(stated.map((chance) => chance ?? 0));
  const rest = Math.abs(left) < ROUNDING ? 0 : left;
  return { chances: stated.map((chance) => chance ?? rest), rest };
}
