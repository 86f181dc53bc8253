import type { Edge } from './buildTrace';

/** How many messages come in during a round, how many go out, and how many are then inside. */
export interface Flow {
  arriving: number;
  leaving: number;
  held: number;
}

/** The edges of a pool that picks at random among the messages inside, one round after another. */
export class PoolWeights {
  /** How many of each recent round's messages an observer expects to be inside. */
  private expected: { round: number; size: number; inside: number }[] = [];

  /** `isDue` tells of an earlier round that its messages can stay no longer. */
  edgesInto(
    t: number,
    { arriving, leaving, held }: Flow,
    isDue: (round: number) => boolean,
  ): Edge[] {
    if (arriving > 0) this.expected.push({ round: t, size: arriving, inside: arriving });
    const expectedFree = this.expected.reduce(
      (total, { round, inside }) => total + (isDue(round) ? 0 : inside),
      0,
    );
    // Never quite 0: more may leave than an observer expects, and that must stay possible.
    const leavingShare = Math.max(1e-3, 1 - held / expectedFree);
    const edges = this.expected.map((batch): Edge => {
      const gone = batch.inside * (isDue(batch.round) ? 1 : leavingShare);
      batch.inside -= gone;
      return [batch.round, null, null, gone / batch.size / Math.max(1, leaving)];
    });
    this.expected = this.expected.filter(({ inside }) => inside > 0);
    return edges;
  }
}
