import { sum } from '../../arrays';
import { type Counts, countsByRound, roundCounts } from '../links/roundCounts';
import { outputsTo, type Problem } from '../problem';
import { roundOf } from '../trace';
import { Overlaps } from './overlaps';

/** Rounds are compared with those up to so far away. Slower changes show at these lags too. */
const SPANS = [2, 4, 8, 16];
/** Standard errors by which nearby rounds must be more alike than chance makes them. */
const CLEAR = 3;
/** Lifts are rounded to so many steps per doubling, so that pairs can share a prior. */
const STEPS = 4;

/**
 * Who is active when. People sleep, join and leave, and two who keep the same hours meet often
 * without being contacts. So a pair is judged against the receiver's popularity in the rounds
 * around the sender's messages: its overall popularity times a lift.
 */
export class Hours {
  /** How many rounds on each side count as the same hour; 0 if the traffic is steady. */
  readonly reach: number;
  private readonly sent: Counts[] = [];
  /** By sender: the outputs of the rounds around each of its messages, summed. */
  private readonly exposure: Float64Array;
  private readonly steps = new Map<number, Int8Array>();

  constructor(private readonly problem: Problem) {
    const { trace, graph, rounds, settings } = problem;
    this.reach = settings.assumedContacts === 'auto' ? reachOf(problem) : 0;
    this.exposure = new Float64Array(trace.senderIds.length);
    if (this.reach === 0) return;
    this.sent = roundCounts(graph, rounds).sent;
    for (let t = 0; t < rounds; t++) {
      this.addAround(t, trace.outputStart[t + 1] - trace.outputStart[t], this.exposure);
    }
  }

  /** For each sender, how many times its usual share the receiver gets in that sender's hours. */
  liftsOf(receiver: number): (sender: number) => number {
    if (this.reach === 0) return () => 1;
    const steps = this.steps.get(receiver) ?? this.measureSteps(receiver);
    this.steps.set(receiver, steps);
    return (sender) => 2 ** (steps[sender] / STEPS);
  }

  private measureSteps(receiver: number): Int8Array {
    const { trace, inbox, observed } = this.problem;
    const outputs = outputsTo(inbox, receiver);
    const seen = new Float64Array(this.exposure.length);
    for (const output of outputs) this.addAround(roundOf(trace.outputStart, output), 1, seen);
    const share = outputs.length / observed;
    // One more message on each side keeps a lift near 1 where there is little to go by.
    return Int8Array.from(seen, (count, sender) =>
      Math.round(STEPS * Math.log2((count + 1) / (share * this.exposure[sender] + 1))),
    );
  }

  /** Credits so many outputs of round t to each message sent around it, but not in it. */
  private addAround(t: number, outputs: number, bySender: Float64Array): void {
    const { sent, reach } = this;
    for (let u = Math.max(0, t - reach); u <= t + reach && u < sent.length; u++) {
      if (u === t) continue;
      const { who, count } = sent[u];
      for (let k = 0; k < who.length; k++) bySender[who[k]] += outputs * count[k];
    }
  }
}

/** Only changes on both sides can pass for contacts. */
function reachOf({ trace, rounds }: Problem): number {
  const { senderIds, receiverIds, sender, receiver, inputStart, outputStart } = trace;
  const inputs = countsByRound(sender, inputStart, rounds, senderIds.length);
  if (clearestSpan(inputs, senderIds.length) === 0) return 0;
  const outputs = countsByRound(receiver, outputStart, rounds, receiverIds.length);
  // The span that shows a change best already blurs it, so half of it is taken.
  return clearestSpan(outputs, receiverIds.length) / 2;
}

/** The span within which rounds most clearly have the same people, or 0 if there is none. */
function clearestSpan(rounds: Counts[], people: number): number {
  const overlaps = new Overlaps(rounds, people).levelled();
  const [totals, squares] = [0, 1].map(() => new Float64Array(Math.max(...SPANS)));
  for (let t = 0; t < rounds.length; t++) {
    overlaps.select(t);
    for (let lag = 1; lag <= Math.min(t, totals.length); lag++) {
      const overlap = overlaps.with(t - lag);
      totals[lag - 1] += overlap;
      squares[lag - 1] += overlap * overlap;
    }
  }
  let [best, clearest] = [0, CLEAR];
  for (const span of SPANS) {
    const clarity = sum(totals.subarray(0, span)) / Math.sqrt(sum(squares.subarray(0, span)));
    if (clarity > clearest) [best, clearest] = [span, clarity];
  }
  return best;
}
