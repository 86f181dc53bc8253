import { createRandom } from '../../random';
import type { Contact, Evidence } from '../evidence';
import type { Row } from '../links/assignment';
import { Counter } from '../links/roundCounts';
import { isSmall, type Problem } from '../problem';
import { Beliefs, MAX_ITERATIONS } from './beliefs';
import { Exploration } from './exploration';
import { Lookalikes } from './lookalikes';
import { nearnessOf } from './nearness';

/** Where senders are near alike there are so many runs, as far as so many links in all allow. */
const RUNS = { most: 6, links: 3e7 };
/** A run spends so many iterations on its half of the rounds. */
const OPENING_ITERATIONS = 10;
/** Settling and summing up take about as long as so many iterations. */
const CLOSING_ITERATIONS = 2;
/** The sampler is run once links are this sure on average. Below, it wanders too slowly to help. */
const MOSTLY_SOLVED = 0.5;

/**
 * The attack under a learned prior. Belief propagation finds the prior and a solution, and if a
 * small trace is mostly solved the exact sampler then explores it under the same prior.
 *
 * Where senders are near alike, many solutions fit and beliefs settle firmly on any one of them.
 * So there are several runs, each opening on a random half of the rounds. A half errs about as
 * much as the whole trace leaves in doubt, so the runs spread over the solutions as the odds do.
 */
export function infer(
  problem: Problem,
  onStep?: (done: number, soFar: () => Evidence) => void,
): Evidence {
  const lookalikes = new Lookalikes(problem);
  const nearness = nearnessOf(problem, lookalikes.kindOf);
  const affordable = Math.min(RUNS.most, Math.floor(RUNS.links / problem.links));
  const count = nearness.isSeen ? Math.max(1, affordable) : 1;
  const runs = [new Beliefs(problem, nearness)];
  const mayExplore = count === 1 && canExplore(problem, runs[0]);
  const stages = mayExplore ? 2 : count;
  let done = 0;
  const report = (stage: number, part: number) => {
    done = Math.max(done, (stage + part) / stages);
    onStep?.(done, () => new Verdict(problem, lookalikes, runs));
  };
  for (let index = 0; index < count; index++) {
    runs[index] ??= new Beliefs(problem, nearness);
    solve(runs[index], count > 1 ? halfOf(problem.rounds, index) : null, (part) =>
      report(index, part),
    );
  }
  const [first] = runs;
  const sources =
    mayExplore && first.sureness >= MOSTLY_SOLVED
      ? [new Exploration(problem, first, (part) => report(1, part))]
      : runs;
  return new Verdict(problem, lookalikes, runs, sources);
}

function solve(beliefs: Beliefs, opening: boolean[] | null, onStep: (done: number) => void): void {
  let made = 0;
  const report = (left: number) => onStep(++made / (made + left + CLOSING_ITERATIONS));
  while (opening && made < OPENING_ITERATIONS) {
    beliefs.glance(opening);
    report(MAX_ITERATIONS);
  }
  for (let left = beliefs.iterate(); left > 0; left = beliefs.iterate()) report(left);
  beliefs.settle();
}

/** Runs come in twos, of which each takes the rounds that the other leaves. */
function halfOf(rounds: number, run: number): boolean[] {
  const random = createRandom(0, 'half', run >> 1);
  return Array.from({ length: rounds }, () => random() < 0.5 === (run % 2 === 0));
}

/**
 * The sampler takes each message to be written by itself. Red-Blue has one receiver, and so few of
 * the loops that beliefs get wrong.
 */
function canExplore(problem: Problem, beliefs: Beliefs): boolean {
  const { attack, assumedContacts } = problem.settings;
  const isLearned = attack === 'black-box' && assumedContacts === 'auto';
  return isLearned && isSmall(problem) && beliefs.areMessagesIndependent;
}

/** The average of the runs, evened out among lookalikes. */
class Verdict implements Evidence {
  readonly method = 'beliefs';
  private readonly inputs: Counter;

  constructor(
    private readonly problem: Problem,
    private readonly lookalikes: Lookalikes,
    private readonly runs: Beliefs[],
    private readonly sources: Pick<Evidence, 'linksOf'>[] = runs,
  ) {
    this.inputs = new Counter(problem.trace.sender.length);
  }

  get prior() {
    return this.runs[0].prior;
  }

  get assumedContacts() {
    return this.runs[0].assumedContacts;
  }

  get nothingToFind() {
    return this.runs[0].proof.isLacking;
  }

  linksOf(output: number): Row {
    const self = this.runs[0].selves.get(this.problem.trace.receiver[output]);
    const row = this.sources.length > 1 ? this.averaged(output) : this.sources[0].linksOf(output);
    return this.lookalikes.even(row, self);
  }

  contactOf(receiver: number) {
    const { lookalikes, runs } = this;
    const views = runs.map((run) => run.contactOf(receiver));
    const self = runs[0].selves.get(receiver);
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
    const { inputs, sources } = this;
    for (const source of sources) {
      const { input, value, count } = source.linksOf(output);
      for (let k = 0; k < count; k++) inputs.add(input[k], value[k] / sources.length);
    }
    const row = this.problem.graph.candidates(output);
    for (let k = 0; k < row.count; k++) row.value[k] = inputs.totals[row.input[k]];
    inputs.clear();
    return row;
  }
}
