/** What a table may call a round, as a pattern. */
export const ROUND_WORD =
  'round|batch|runde|ronde|ronda|rodada|runda|tour|turno|раунд|轮次|ラウンド';

const SAYS_ROUND = new RegExp(`^\\u2068?(${ROUND_WORD})(?!\\p{L})`, 'iu');

/** "round 7", whether the label is 7 or already says so. */
export function roundCalled(label: string, word: 'round' | 'Round' = 'round'): string {
  return SAYS_ROUND.test(label) ? label : `${word} ${label}`;
}
