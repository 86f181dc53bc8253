import { withRoom } from '../../arrays';
import { type Random, randomIndex, shuffle } from '../../random';
import type { Problem } from '../problem';

/** A symmetric Dirichlet prior over classes of receivers. Red is class 0, and Blue is class 1. */
export interface Prior {
  alpha: number;
  classes: number;
}

/** A larger block is shuffled in windows, as a move's length grows with the outputs in play. */
const WHOLE_BLOCK = 128;
const WINDOW = 48;
const MOVES = 10;
/** A large block with so few links per output may need a move around a long cycle. */
const SPARSE_DEGREE = 16;

/**
 * The exact sampler, with profiles integrated out. A move unlinks one output; that output takes an
 * input from another, which takes one in turn, until someone takes the input that was freed.
 */
export class DisplacementChain {
  readonly inputOf: Int32Array;
  private readonly outputOf: Int32Array;
  /** The class of each output's receiver, or -1 when it is hidden. */
  private readonly classOf: Int32Array;
  /** Links by class, then sender. */
  private readonly counts: Int32Array;
  /** Each sender's links to observed outputs, when the hidden ones make that vary. */
  private readonly linked: Int32Array | null;
  private readonly senders: number;
  private readonly blocks: { outputs: Int32Array; degree: number }[] = [];
  /** The links among the outputs in play. `slotOf` is -1 for the others. */
  private readonly slotOf: Int32Array;
  private readonly linkStart: Int32Array;
  private linkInput = new Int32Array(64);
  private linkWeight = new Float64Array(64);
  private readonly running: Float64Array;

  constructor(
    private readonly problem: Problem,
    private readonly prior: Prior,
    private readonly random: Random,
  ) {
    const { trace, graph, observed, target, settings } = problem;
    const isRedBlue = settings.attack === 'red-blue';
    const start = graph.matching;
    const messages = start.length;
    this.senders = trace.senderIds.length;
    this.inputOf = start.slice();
    this.outputOf = new Int32Array(messages);
    this.classOf = trace.receiver.map((receiver) =>
      isRedBlue ? Number(receiver !== target) : receiver,
    );
    this.classOf.fill(-1, observed);
    this.counts = new Int32Array(prior.classes * this.senders);
    this.linked = trace.spans && observed < messages ? new Int32Array(this.senders) : null;
    this.slotOf = new Int32Array(messages).fill(-1);
    this.linkStart = new Int32Array(messages + 1);
    this.running = new Float64Array(messages);
    for (let output = 0; output < messages; output++) {
      this.outputOf[start[output]] = output;
      this.count(output, start[output], 1);
    }
    const isTraced = (output: number) =>
      isRedBlue ? this.classOf[output] === 0 : output < observed;
    for (let block = 0; block < graph.blockCount; block++) {
      const outputs = graph.outputsOf(block);
      if (outputs.length === 1 || !outputs.some(isTraced)) continue;
      const links = outputs.reduce((total, output) => total + graph.candidates(output).count, 0);
      this.blocks.push({ outputs, degree: links / outputs.length });
    }
  }

  sweep(): void {
    for (const { outputs, degree } of this.blocks) {
      if (outputs.length <= WHOLE_BLOCK) {
        this.play(outputs, Math.min(MOVES, outputs.length));
        continue;
      }
      // Windows of near neighbours in time, drawn without regard to the state.
      const order = outputs.slice();
      const reach = Math.max(WINDOW, Math.ceil(degree));
      for (let at = -randomIndex(this.random, reach); at < order.length; at += reach) {
        shuffle(order.subarray(Math.max(0, at), at + reach), this.random);
      }
      for (let at = -randomIndex(this.random, WINDOW); at < order.length; at += WINDOW) {
        this.play(order.subarray(Math.max(0, at), at + WINDOW), MOVES);
      }
      if (degree <= SPARSE_DEGREE) this.play(outputs, 1);
    }
  }

  /** Moves that exchange inputs among these outputs only. */
  private play(outputs: Int32Array, moves: number): void {
    const { slotOf, outputOf, linkStart } = this;
    for (let slot = 0; slot < outputs.length; slot++) slotOf[outputs[slot]] = slot;
    let links = 0;
    for (let slot = 0; slot < outputs.length; slot++) {
      const { input, value, count } = this.problem.graph.candidates(outputs[slot]);
      this.linkInput = withRoom(this.linkInput, links + count);
      this.linkWeight = withRoom(this.linkWeight, links + count);
      const { linkInput, linkWeight } = this;
      for (let k = 0; k < count; k++) {
        if (slotOf[outputOf[input[k]]] < 0) continue;
        linkInput[links] = input[k];
        linkWeight[links++] = value[k];
      }
      linkStart[slot + 1] = links;
    }
    for (let move = 0; move < moves; move++) {
      this.move(outputs[randomIndex(this.random, outputs.length)]);
    }
    for (let slot = 0; slot < outputs.length; slot++) slotOf[outputs[slot]] = -1;
  }

  private move(first: number): void {
    const { inputOf, outputOf } = this;
    const hole = inputOf[first];
    this.count(first, hole, -1);
    for (let output = first; ; ) {
      const input = this.draw(output);
      const displaced = outputOf[input];
      inputOf[output] = input;
      outputOf[input] = output;
      this.count(output, input, 1);
      if (input === hole) return;
      this.count(displaced, input, -1);
      output = displaced;
    }
  }

  private draw(output: number): number {
    const { counts, linked, linkInput, linkWeight, running, prior } = this;
    const { sender } = this.problem.trace;
    const first = this.linkStart[this.slotOf[output]];
    const length = this.linkStart[this.slotOf[output] + 1] - first;
    const receiverClass = this.classOf[output];
    const base = receiverClass * this.senders;
    const { alpha, classes } = prior;
    let total = 0;
    for (let k = 0; k < length; k++) {
      let weight = linkWeight[first + k];
      if (receiverClass >= 0) {
        const s = sender[linkInput[first + k]];
        weight *= counts[base + s] + alpha;
        if (linked) weight /= linked[s] + alpha * classes;
      }
      total += weight;
      running[k] = total;
    }
    const drawn = this.random() * total;
    let k = 0;
    while (k < length - 1 && running[k] <= drawn) k++;
    return linkInput[first + k];
  }

  private count(output: number, input: number, change: number): void {
    const receiverClass = this.classOf[output];
    if (receiverClass < 0) return;
    const sender = this.problem.trace.sender[input];
    this.counts[receiverClass * this.senders + sender] += change;
    if (this.linked) this.linked[sender] += change;
  }
}
