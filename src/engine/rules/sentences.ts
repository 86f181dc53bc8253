import type { Move, Rule, RuleFile, Target } from './ruleFile';

export const SOURCE_WORDS: Record<NonNullable<Rule['from']> | 'any', string> = {
  self: 'Its own transaction',
  inbound: 'From an inbound peer',
  outbound: 'From an outbound peer',
  any: 'Any transaction',
};

export const TARGET_WORDS: Record<Target, string> = {
  broadcast: 'broadcast',
  outbound: 'pass to an outbound peer',
  inbound: 'pass to an inbound peer',
  peer: 'pass to a peer',
  successor: 'pass to a successor',
  anyone: 'pass to any node',
};

/** "pass to another inbound peer". */
export function actionInWords({ to, back = true }: Pick<Move, 'to' | 'back'>): string {
  if (back) return TARGET_WORDS[to];
  return TARGET_WORDS[to].replace(/ an? /, ' another ').replace(' any ', ' any other ');
}

/** "From an inbound peer: broadcast with chance p, otherwise pass to another inbound peer." */
function ruleInWords({ from, phase, moves }: Rule): string {
  const inWords = (move: Move) =>
    actionInWords(move) + (move.to === 'broadcast' ? '' : inPhase(move.phase));
  const stated = moves.filter(({ chance }) => chance !== undefined);
  const rest = moves.find(({ chance }) => chance === undefined) ?? { to: 'broadcast' };
  const actions = [
    ...stated.map((move) => `${inWords(move)} with chance ${move.chance}`),
    `${stated.length > 0 ? 'otherwise ' : ''}${inWords(rest)}`,
  ];
  return `${SOURCE_WORDS[from ?? 'any']}${inPhase(phase)}: ${actions.join(', ')}.`;
}

const inPhase = (phase?: string) => (phase === undefined ? '' : ` in phase ${phase}`);

/** A numbered line for each rule, and one for a phase that adversaries can read. */
export function rulesInWords({ rules, visible }: RuleFile): string[] {
  const lines = rules.map((rule, index) => `Rule ${index + 1}. ${ruleInWords(rule)}`);
  return visible ? [...lines, 'The phase is written in the message.'] : lines;
}
