import { createRandom } from '../../random';
import type { Contact, Evidence } from '../evidence';
import type { Row } from '../links/assignment';
import { Counter } from '../links/roundCounts';
import type { Problem } from '../problem';
import { Lookalikes } from '../signs/lookalikes';
import { nearnessOf } from '../signs/nearness';
import { allowancesFor, type Signs } from '../signs/signs';
import { talliesOf } from '../signs/tallies';
import { Beliefs, MAX_ITERATIONS } from './beliefs';

/** The limits on repeated runs: their number, and their possible links added up. */
const RUNS = { most: 6, links: 3e7 };
/** The iterations that a repeated run spends on half of the rounds, before it sees them all. */
const OPENING_ITERATIONS = 10;
/** Settling and summing up take about as long as so many iterations. */
const CLOSING_ITERATIONS = 2;

/**
 * The attack under a learned prior. Belief propagation finds the prior and the links together.
 *
 * Where senders are near alike, many solutions fit and beliefs settle firmly on any one of them.
 * So several runs are averaged. Each opens on a random half of the rounds, which sends it towards a
 * different solution wherever the trace leaves room for one.
 */
export function infer(
  problem: Problem,
  signs: Signs,
  onStep?: (done: number, soFar: () => Evidence) => void,
): Evidence {
  const { nearness } = signs;
  const count = nearness.isSeen ? affordableRuns(problem) : 1;
  const runs = [new Beliefs(problem, signs)];
  let done = 0;
  const report = (run: number, part: number) => {
    done = Math.max(done, (run + part) / count);
    // A run that has only begun would blur what the finished ones have found.
    onStep?.(done, () => new Verdict(problem, signs, runs.slice(0, Math.max(1, run))));
  };
  for (let index = 0; index < count; index++) {
    runs[index] ??= new Beliefs(problem, signs);
    solve(runs[index], count > 1 ? halfOf(problem.rounds, index) : null, (made, left) => {
      // Near-alike senders seem about to settle long before they do.
      const whole = nearness.isSeen ? mostIterations(count) : made + left + CLOSING_ITERATIONS;
      report(index, made / whole);
    });
  }
  return new Verdict(problem, signs, runs);
}

/** Where senders are near alike, the most iterations that all runs make together. Otherwise 0. */
export function nearAlikeIterations(problem: Problem): number {
  const tallies = talliesOf(problem);
  if (!nearnessOf(problem, tallies, new Lookalikes(problem, tallies)).isSeen) return 0;
  const runs = affordableRuns(problem);
  return runs * mostIterations(runs);
}

/** Of each of so many runs. */
function mostIterations(runs: number): number {
  return (runs > 1 ? OPENING_ITERATIONS : 0) + MAX_ITERATIONS + CLOSING_ITERATIONS;
}

function affordableRuns({ links }: Problem): number {
  return Math.max(1, Math.min(RUNS.most, Math.floor(RUNS.links / links)));
}

/** `onIteration` is told how many have been made, and how many seem to be left. */
function solve(
  beliefs: Beliefs,
  opening: boolean[] | null,
  onIteration: (made: number, left: number) => void,
): void {
  let made = 0;
  while (opening && made < OPENING_ITERATIONS) {
    beliefs.glance(opening);
    onIteration(++made, MAX_ITERATIONS);
  }
  for (let left = beliefs.iterate(); left > 0; left = beliefs.iterate()) onIteration(++made, left);
  beliefs.settle();
}

/** Runs come in twos, of which each takes the rounds that the other leaves. */
function halfOf(rounds: number, run: number): boolean[] {
  const random = createRandom(0, 'half', run >> 1);
  return Array.from({ length: rounds }, () => random() < 0.5 === (run % 2 === 0));
}

/** The average of the runs, evened out among lookalikes. */
class Verdict implements Evidence {
  readonly method = 'beliefs';
  private readonly inputs: Counter;

  constructor(
    private readonly problem: Problem,
    private readonly signs: Signs,
    private readonly runs: Beliefs[],
  ) {
    this.inputs = new Counter(problem.trace.sender.length);
  }

  get prior() {
    return this.runs[0].prior;
  }

  get assumedContacts() {
    return this.runs[0].assumedContacts;
  }

  get allowances() {
    return allowancesFor(this.signs);
  }

  get nothingToFind() {
    return this.runs[0].proof.isLacking;
  }

  linksOf(output: number): Row {
    const self = this.signs.selves.get(this.problem.trace.receiver[output]);
    const row = this.runs.length > 1 ? this.averaged(output) : this.runs[0].linksOf(output);
    return this.signs.lookalikes.even(row, self);
  }

  contactOf(receiver: number) {
    const { runs } = this;
    const { lookalikes, selves } = this.signs;
    const views = runs.map((run) => run.contactOf(receiver));
    const self = selves.get(receiver);
    const byKind = new Map<number, Contact>();
    const averageOver = (senders: Int32Array): Contact => {
      let [probability, messages, asContact] = [0, 0, 0];
      for (const sender of senders) {
        for (const view of views) {
          const pair = view(sender);
          probability += pair.probability;
          messages += pair.messages;
          asContact += pair.messages * pair.asContact;
        }
      }
      const count = senders.length * views.length;
      return { probability: probability / count, asContact: asContact / messages || 0 };
    };
    return (sender: number): Contact => {
      if (sender === self) return { probability: 0, asContact: 0 };
      const kind = lookalikes.kindOf[sender];
      const contact =
        byKind.get(kind) ?? averageOver(lookalikes.of(sender).filter((other) => other !== self));
      byKind.set(kind, contact);
      return contact;
    };
  }

  private averaged(output: number): Row {
    const { inputs, runs } = this;
    for (const run of runs) {
      const { input, value, count } = run.linksOf(output);
      for (let k = 0; k < count; k++) inputs.add(input[k], value[k] / runs.length);
    }
    const row = this.problem.graph.candidates(output);
    for (let k = 0; k < row.count; k++) row.value[k] = inputs.totals[row.input[k]];
    inputs.clear();
    return row;
  }
}
