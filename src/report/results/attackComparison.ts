import { counted, formatShare } from '../../engine/format';
import { isolated } from '../../engine/isolates';
import type { AttackComparison } from '../../engine/mixes/comparison';
import { ATTACK_PARAMETERS, type MixSettings } from '../../engine/mixes/mixScenario';
import type { Table } from './report';

const NONE = '–';

/** Short, as it heads a column. */
export function attackName(attack: MixSettings['attack']): string {
  return ATTACK_PARAMETERS.attack.choices[attack].replace('Vida ', '');
}

export function formatGain(bits: number): string {
  return bits.toFixed(2);
}

const shareOrNone = (share: number | null = null) => (share === null ? NONE : formatShare(share));

function howToRead(target: AttackComparison['target']): string {
  if (!target) return 'more is better, and 0 is no use.';
  const messages = `${counted(target.heldOutMessages, 'hidden message')} to ${isolated(target.name)}`;
  return `more is better. It rests on only ${messages}, so it is noisy: a useful attack can score 0.`;
}

function aboutForecasts({ entries, heldOutRounds, target }: AttackComparison): string {
  if (heldOutRounds === 0) return 'There are too few rounds to hide any and forecast them.';
  const method = `With the last ${counted(heldOutRounds, 'round')} hidden, each attack forecasts their receivers.`;
  if (target?.heldOutMessages === 0)
    return `${method} No hidden message went to ${isolated(target.name)}, so there is nothing to score.`;
  if (entries.every(({ heldOutBits }) => heldOutBits === null))
    return 'There are too few messages to hide some rounds and forecast them.';
  return `${method} This is its lead over popularity alone, in bits a message: ${howToRead(target)}`;
}

/** How to read the gains on unseen rounds, or why there are none. */
export function gainExplanation(comparison: AttackComparison): string {
  return [aboutForecasts(comparison), ...comparison.refusals.map(({ reason }) => reason)].join(' ');
}

export function scoresTable(comparison: AttackComparison): Table {
  const hasTruth = comparison.entries.some(({ actual }) => actual);
  const hasUnseen = comparison.heldOutRounds > 0;
  return {
    title: 'The attacks compared',
    columns: [
      'Attack',
      'Predicted',
      ...(hasTruth ? ['Actual'] : []),
      ...(hasUnseen ? ['On unseen rounds (bits)'] : []),
    ],
    rows: comparison.entries.map(({ attack, predicted, actual, heldOutBits }) => [
      attackName(attack),
      shareOrNone(predicted),
      ...(hasTruth ? [shareOrNone(actual?.share)] : []),
      ...(hasUnseen ? [heldOutBits === null ? NONE : formatGain(heldOutBits)] : []),
    ]),
    footnote: gainExplanation(comparison),
  };
}

export function agreementTable({ entries }: AttackComparison): Table {
  // Each pair is shown once, so the first attack needs no row and the last no column.
  const columns = entries.slice(0, -1);
  return {
    title: 'How often they name the same sender',
    columns: ['Attack', ...columns.map(({ attack }) => attackName(attack))],
    rows: entries
      .slice(1)
      .map(({ attack, agreement }, row) => [
        attackName(attack),
        ...agreement
          .slice(0, -1)
          .map((share, column) =>
            column > row ? '' : share === null ? NONE : formatShare(share, 0),
          ),
      ]),
  };
}

export function comparisonRecord({ entries, refusals, heldOutRounds }: AttackComparison) {
  const attacks = entries.map(({ attack, predicted, actual, heldOutBits, agreement }) => ({
    attack,
    predicted,
    actual,
    heldOutBits,
    agreesWith: Object.fromEntries(entries.map((other, k) => [other.attack, agreement[k]])),
  }));
  return { heldOutRounds, attacks, refusals };
}
