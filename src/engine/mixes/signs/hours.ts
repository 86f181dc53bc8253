import type { Counts } from '../links/roundCounts';
import { outputsTo, type Problem } from '../problem';
import { roundOf } from '../trace';
import type { Rhythm } from './rhythm';
import type { Tallies } from './tallies';

/** Lifts are rounded to so many steps per doubling, so that pairs can share a prior. */
const STEPS = 4;
/** The step of a lift of 1. */
const EVEN = 128;
/** By step, as a power for each pair would be slow. */
const LIFTS = Float64Array.from({ length: 2 * EVEN }, (_, step) => 2 ** ((step - EVEN) / STEPS));
/** Lifts are fitted on as many receivers as so many steps allow. */
const FITTING_STEPS = 2e7;
const MOST_GAIN = 2;

/**
 * Who is active when. People sleep, join and leave, and two who keep the same hours meet often
 * without being contacts. So a pair is judged against the receiver's popularity in the rounds
 * around the sender's messages: its overall popularity times a lift.
 */
export class Hours {
  /** The lift of the pair that a message to a stranger typically passes between. */
  readonly typicalLift: number = 1;
  /** How far a pair's lift in its own rounds goes with its lift in the rounds around them. */
  private readonly gain: number = 1;
  /** The rounds around a message, on each side. */
  private readonly lags: number[];
  private readonly sent: Counts[];
  /** By sender: the outputs of the rounds around each of its messages, summed. */
  private readonly exposure: Float64Array;
  private readonly steps = new Map<number, Uint8Array>();

  constructor(
    private readonly problem: Problem,
    tallies: Tallies,
    { kind, lags }: Rhythm,
  ) {
    const { trace, rounds } = problem;
    // In a pool the next round holds the pair's own messages, late.
    this.lags = trace.spans && kind !== 'daily' ? lags.map((lag) => lag + 1) : lags;
    this.sent = tallies.leaving;
    this.exposure = new Float64Array(trace.senderIds.length);
    if (kind === 'steady') return;
    for (let t = 0; t < rounds; t++) {
      this.addAround(t, trace.outputStart[t + 1] - trace.outputStart[t], this.exposure);
    }
    ({ gain: this.gain, typicalLift: this.typicalLift } = this.fitLifts());
  }

  /** For each sender, how many times its usual share the receiver gets in that sender's hours. */
  liftsOf(receiver: number): (sender: number) => number {
    if (this.lags.length === 0) return () => 1;
    const steps =
      this.steps.get(receiver) ??
      Uint8Array.from(
        this.liftsAround(receiver),
        (lift) =>
          EVEN + Math.round(STEPS * Math.log2(Math.max(lift / 4, 1 + this.gain * (lift - 1)))),
      );
    this.steps.set(receiver, steps);
    return (sender) => LIFTS[steps[sender]];
  }

  private liftsAround(receiver: number): Float64Array {
    const { trace, inbox, observed } = this.problem;
    const outputs = outputsTo(inbox, receiver);
    const seen = new Float64Array(this.exposure.length);
    for (const output of outputs) this.addAround(roundOf(trace.outputStart, output), 1, seen);
    const share = outputs.length / observed;
    // One more message on each side keeps a lift near 1 where there is little to go by.
    return seen.map((count, sender) => (count + 1) / (share * this.exposure[sender] + 1));
  }

  /**
   * The rounds around a message blur a change of shift, which understates a lift. Chance and
   * conversations overstate it. So how often pairs do meet is regressed on what those rounds say.
   */
  private fitLifts() {
    const { trace, inbox, observed, links } = this.problem;
    const [senders, receivers] = [trace.senderIds.length, trace.receiverIds.length];
    const outputsMet = new Float64Array(senders);
    for (let t = 0; t < this.sent.length; t++) {
      this.addIn(t, trace.outputStart[t + 1] - trace.outputStart[t], outputsMet);
    }
    const stride = Math.ceil((senders * receivers + 2 * this.lags.length * links) / FITTING_STEPS);
    // Sums of the lift's excess over 1: by expected meetings, and by those that took place.
    let [expected, expectedSquares, meetings, met, metSquares] = [0, 0, 0, 0, 0];
    for (let receiver = 0; receiver < receivers; receiver += stride) {
      const outputs = outputsTo(inbox, receiver);
      const times = new Float64Array(senders);
      for (const output of outputs) this.addIn(roundOf(trace.outputStart, output), 1, times);
      this.liftsAround(receiver).forEach((lift, sender) => {
        const byChance = (outputsMet[sender] * outputs.length) / observed;
        expected += byChance * (lift - 1);
        expectedSquares += byChance * (lift - 1) ** 2;
        meetings += times[sender];
        met += times[sender] * (lift - 1);
        metSquares += times[sender] * (lift - 1) ** 2;
      });
    }
    const gain = Math.min(MOST_GAIN, Math.max(0, (met - expected) / expectedSquares || 0));
    // The mean lift of a meeting, each weighed by its lift, as its chance of being a link is.
    const typicalLift =
      (meetings + 2 * gain * met + gain ** 2 * metSquares) / (meetings + gain * met);
    return { gain, typicalLift: Math.max(1, typicalLift || 1) };
  }

  /** Credits so many outputs of round t to each message sent around it, but not in it. */
  private addAround(t: number, outputs: number, bySender: Float64Array): void {
    for (const lag of this.lags) {
      if (t >= lag) this.addIn(t - lag, outputs, bySender);
      if (t + lag < this.sent.length) this.addIn(t + lag, outputs, bySender);
    }
  }

  private addIn(t: number, outputs: number, bySender: Float64Array): void {
    const { who, count } = this.sent[t];
    for (let k = 0; k < who.length; k++) bySender[who[k]] += outputs * count[k];
  }
}
