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

export function chanceGiven(story: Story, id: string, name: string): string {
  return `The posterior gave ${name} ${chanceOf(story, id)}.`;
}

export function verdictOf(story: Story, guess: string, nameOf: (id: string) => string): string {
  const { sought, finding } = story;
  const most = chanceOf(story, finding?.bestGuess);
  const outcome = `${guess === sought ? 'Right' : 'No'}, it was ${nameOf(sought)}.`;
  const comparison =
    chanceOf(story, guess) === most || !finding
      ? 'No guess had a better chance.'
      : `The best guess${finding.isTied ? ', drawn among equals,' : ''} was ${nameOf(finding.bestGuess)}, at ${most}.`;
  return `${outcome} ${chanceGiven(story, guess, nameOf(guess))} ${comparison}`;
}

function chanceOf({ finding }: Story, id?: string): string {
  return formatShare(finding?.suspects.find(({ node }) => node === id)?.probability ?? 0);
}
