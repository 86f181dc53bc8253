import { InputError } from '../errors';
import { quoted } from '../files/text';
import { chancesIn } from './chances';
import {
  FIRST_PHASE,
  phasesOf,
  RULE_LIMITS,
  type Rule,
  type RuleFile,
  type RuleSettings,
  ruleFor,
  type Source,
  type Target,
} from './ruleFile';

/** Something wrong in a well-formed file. One with no place concerns the whole file. */
export interface Mistake {
  /** Indices, from 0. */
  rule?: number;
  move?: number;
  text: string;
  /** False where the rules still have a meaning, though hardly the one intended. */
  isFatal: boolean;
}

/** What the giver can be to the receiver. An outbound peer has the giver as an inbound one. */
const SOURCES_AFTER: Record<Target, Source[]> = {
  outbound: ['inbound'],
  inbound: ['outbound'],
  peer: ['inbound', 'outbound'],
  successor: ['inbound', 'outbound'],
  anyone: ['inbound', 'outbound', 'stranger'],
  broadcast: [],
};

/** In the order of the file, with the parameters at their values in the settings. */
export function mistakesIn(file: RuleFile, settings: RuleSettings = {}): Mistake[] {
  const phases = phasesOf(file).length;
  if (phases > RULE_LIMITS.phases) {
    const text = `There are ${phases} phases, with "${FIRST_PHASE}", and the limit is ${RULE_LIMITS.phases}.`;
    return [{ text, isFatal: true }];
  }
  const arrivals = arrivalsIn(file);
  const inRules = file.rules.flatMap((rule, index) => {
    const idle = whyIdle(file, index, arrivals);
    return [
      ...(idle ? [{ text: idle, isFatal: false }] : []),
      ...chanceMistakes(file, rule, settings),
    ].map((mistake) => ({ ...mistake, rule: index }));
  });
  return [...unusedParameters(file), ...inRules];
}

function unusedParameters({ parameters = {}, rules }: RuleFile): Mistake[] {
  const used = rules.flatMap(({ moves }) => moves.map(({ chance }) => chance));
  return Object.keys(parameters)
    .filter((name) => !used.includes(name))
    .map((name) => ({
      text: `No move has the parameter ${quoted(name)} as its chance, so it changes nothing.`,
      isFatal: false,
    }));
}

/** "Rule 2, move 1: …", counting from 1 as people do. */
export function describeMistake({ rule, move, text }: Mistake): string {
  if (rule === undefined) return text;
  return `Rule ${rule + 1}${move === undefined ? '' : `, move ${move + 1}`}: ${text}`;
}

export function refuseFatalMistakes(file: RuleFile, settings?: RuleSettings): void {
  const fatal = mistakesIn(file, settings).find(({ isFatal }) => isFatal);
  if (fatal) throw new InputError(describeMistake(fatal));
}

function chanceMistakes(file: RuleFile, rule: Rule, settings: RuleSettings): Mistake[] {
  const { chances, rest } = chancesIn(file, rule, settings);
  const taker = rule.moves.findIndex(({ chance }) => chance === undefined);
  const found = rule.moves.flatMap(({ chance }, move): Mistake[] => {
    const fatal = (text: string) => [{ move, text, isFatal: true }];
    if (chance === undefined) {
      return move === taker
        ? []
        : fatal(`Move ${taker + 1} already takes the rest. Give this one a chance.`);
    }
    if (Number.isNaN(chances[move])) {
      return fatal(
        `There is no parameter called ${quoted(chance)}. Declare it, or give a number without quotes.`,
      );
    }
    const fits = chances[move] >= 0 && chances[move] <= 1;
    return fits ? [] : fatal(`A chance must be from 0 to 1, not ${chances[move]}.`);
  });
  if (found.length > 0 || rest >= 0) return found;
  const values = rule.moves.flatMap(({ chance }, move) =>
    typeof chance === 'string' ? `${chance} = ${chances[move]}` : [],
  );
  const given = values.length > 0 ? ` with ${[...new Set(values)].join(' and ')}` : '';
  const total = Number((1 - rest).toPrecision(13));
  return [{ text: `The chances add up to ${total}${given}, which is over 1.`, isFatal: true }];
}

interface Arrival {
  source: Source;
  phase: string;
  rule: number;
}

/** Every way in which a node can come to hold a transaction, on some network. */
function arrivalsIn(file: RuleFile): Arrival[] {
  const found = new Map<string, Arrival>();
  const add = (source: Source, phase: string) => {
    const key = `${source} ${phase}`;
    if (!found.has(key)) found.set(key, { source, phase, rule: ruleFor(file, source, phase) });
  };
  add('self', FIRST_PHASE);
  for (const { phase, rule } of found.values()) {
    for (const move of file.rules[rule]?.moves ?? []) {
      for (const source of SOURCES_AFTER[move.to]) add(source, move.phase ?? phase);
    }
  }
  return [...found.values()];
}

function whyIdle(file: RuleFile, index: number, arrivals: Arrival[]): string | undefined {
  if (arrivals.some(({ rule }) => rule === index)) return undefined;
  const { from, phase = FIRST_PHASE } = file.rules[index];
  const isSet = file.rules.some(({ moves }) => moves.some((move) => move.phase === phase));
  const never = 'so this rule can never match.';
  if (phase !== FIRST_PHASE && !isSet) return `Nothing sets the phase ${quoted(phase)}, ${never}`;
  if (phase !== FIRST_PHASE && from === 'self') {
    return `A node’s own transaction is always in the phase "${FIRST_PHASE}", ${never}`;
  }
  const alone = { ...file, rules: [file.rules[index]] };
  const taken = arrivals.filter(({ source, phase }) => ruleFor(alone, source, phase) === 0);
  if (taken.length === 0) return `No transaction arrives in this way, ${never}`;
  const earlier = [...new Set(taken.map(({ rule }) => rule + 1))].sort((a, b) => a - b);
  const which =
    earlier.length === 1 ? `Rule ${earlier[0]} comes` : `Rules ${earlier.join(', ')} come`;
  return `${which} first whenever it would apply, ${never}`;
}
