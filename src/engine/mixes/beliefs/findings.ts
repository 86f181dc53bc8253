/** What one visit to the pairs adds up. Messages count as far as their sender has habits. */
export class Findings {
  /** By group and level: the messages believed to be there. */
  readonly byLevel: Float64Array[];
  /** By sender: those that are put down to popularity. */
  readonly strays: Float64Array;
  /** Over all links, each weighed by its probability: its weight's change, and that probability. */
  change = 0;
  sureness = 0;

  constructor(
    levels: Float64Array[],
    /** By sender: what its meetings add to the log Bayes factor for its having habits. */
    readonly evidence: Float64Array,
  ) {
    this.byLevel = levels.map(({ length }) => new Float64Array(length));
    this.strays = new Float64Array(evidence.length);
  }
}
