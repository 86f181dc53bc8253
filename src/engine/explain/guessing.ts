import { formatShare } from '../format';
import type { Frame, Story } from './story';

export interface Score {
  rounds: number;
  right: number;
  /** The rounds won by always naming the likeliest suspect. */
  bestRight: number;
}

export const NO_SCORE: Score = { rounds: 0, right: 0, bestRight: 0 };

/** Only the moments at which the adversary learns something, so their number gives nothing away. */
export function cluesOf({ frames }: Story): Frame[] {
  return frames.filter(({ isNews }) => isNews);
}

export function scoreGuess(score: Score, { sought, finding }: Story, guess: string): Score {
  return {
    rounds: score.rounds + 1,
    right: score.right + Number(guess === sought),
    bestRight: score.bestRight + Number(finding?.bestGuess === sought),
  };
}

export function verdictOf(
  { sought, finding }: Story,
  guess: string,
  nameOf: (id: string) => string,
): string {
  const chanceOf = (id?: string) =>
    formatShare(finding?.suspects.find(({ node }) => node === id)?.probability ?? 0);
  const [given, most] = [chanceOf(guess), chanceOf(finding?.bestGuess)];
  const outcome = `${guess === sought ? 'Right' : 'No'}, it was ${nameOf(sought)}.`;
  const comparison =
    given === most || !finding
      ? 'No guess had a better chance.'
      : `The best guess${finding.isTied ? ', drawn among equals,' : ''} was ${nameOf(finding.bestGuess)}, at ${most}.`;
  return `${outcome} The posterior gave ${nameOf(guess)} ${given}. ${comparison}`;
}
