import { type Buckets, bucketBy, indices } from '../../arrays';
import { InputError } from '../../errors';
import { strongComponents } from '../../graph/strongComponents';
import { roundCount, roundOf, type Spans, type Trace } from '../trace';
import { cheapestMatching, Row } from './assignment';

/** Input-output pairs before pruning, which is what an attack's time grows with. */
export function linkCount(trace: Trace): number {
  const { spans, inputStart } = trace;
  let links = 0;
  if (spans) for (let k = 0; k < spans.from.length; k++) links += spans.to[k] - spans.from[k];
  else
    for (let t = 0; t < roundCount(trace); t++) links += (inputStart[t + 1] - inputStart[t]) ** 2;
  return links;
}

/**
 * The links that some whole matching uses. Messages fall into blocks that are matched among
 * themselves: the strongly connected components around one matching (Régin's pruning).
 */
export class LinkGraph {
  readonly spans: Spans;
  /** One valid choice of an input for each output. */
  readonly matching: Int32Array;
  /** The outputs of each block. */
  readonly blocks: Buckets;
  readonly blockCount: number;
  readonly inputBlock: Int32Array;
  readonly outputBlock: Int32Array;
  private readonly row: Row;

  constructor(readonly trace: Trace) {
    const messages = trace.sender.length;
    this.spans = trace.spans ?? wholeRounds(trace);
    this.row = new Row(messages);
    // Until the blocks are found, these only set each known link apart.
    this.inputBlock = new Int32Array(messages).fill(-1);
    this.outputBlock = trace.known.slice();
    for (const input of trace.known) if (input >= 0) this.inputBlock[input] = input;

    const isPlain = !trace.spans && trace.known.every((input) => input < 0);
    this.matching = isPlain ? indices(messages) : this.anyMatching();
    this.outputBlock = isPlain ? this.spans.from.slice() : this.components();
    const numbers = new Int32Array(messages).fill(-1);
    this.blockCount = 0;
    for (let output = 0; output < messages; output++) {
      const label = this.outputBlock[output];
      if (numbers[label] < 0) numbers[label] = this.blockCount++;
      this.outputBlock[output] = this.inputBlock[this.matching[output]] = numbers[label];
    }
    this.blocks = bucketBy(this.outputBlock, this.blockCount);
  }

  /** The inputs that an output can be, rising, with weights. The next call overwrites the row. */
  candidates(output: number): Row {
    const { row, inputBlock } = this;
    const { input, value } = row;
    const { start, from, to, weight } = this.spans;
    const block = this.outputBlock[output];
    let count = 0;
    for (let span = start[output]; span < start[output + 1]; span++) {
      const spanWeight = weight[span];
      for (let i = from[span], end = to[span]; i < end; i++) {
        if (inputBlock[i] !== block) continue;
        input[count] = i;
        value[count++] = spanWeight;
      }
    }
    row.count = count;
    return row;
  }

  outputsOf(block: number): Int32Array {
    return this.blocks.order.subarray(this.blocks.offsets[block], this.blocks.offsets[block + 1]);
  }

  /** Splits a list of outputs into the runs that have the same candidates, with the same weights. */
  forEachAlike(outputs: Int32Array, visit: (run: Int32Array) => void): void {
    for (let first = 0, end = 1; first < outputs.length; end++) {
      if (end < outputs.length && this.areAlike(outputs[first], outputs[end])) continue;
      visit(outputs.subarray(first, end));
      first = end;
    }
  }

  private areAlike(a: number, b: number): boolean {
    const { start, from, to, weight } = this.spans;
    const length = start[a + 1] - start[a];
    if (this.outputBlock[a] !== this.outputBlock[b]) return false;
    if (start[b + 1] - start[b] !== length) return false;
    for (let i = start[a], j = start[b]; i < start[a + 1]; i++, j++) {
      if (from[i] !== from[j] || to[i] !== to[j] || weight[i] !== weight[j]) return false;
    }
    return true;
  }

  private anyMatching(): Int32Array {
    const { sender, outputStart } = this.trace;
    const matching = cheapestMatching(sender.length, sender.length, (output) => {
      const row = this.candidates(output);
      row.value.fill(0, 0, row.count);
      return row;
    });
    const stuck = matching.indexOf(-1);
    if (stuck < 0) return matching;
    const round = roundOf(outputStart, stuck);
    throw new InputError(
      `Round ${round} has no possible matching: no input is left for output ` +
        `${stuck - outputStart[round]}. Check its weights, edges and known links.`,
    );
  }

  /** An output leads to the holder of each of its candidates. */
  private components(): Int32Array {
    const { matching, inputBlock, outputBlock } = this;
    const { start, from, to } = this.spans;
    const holder = new Int32Array(matching.length);
    for (let output = 0; output < matching.length; output++) holder[matching[output]] = output;
    const nextSpan = start.slice();
    const nextInput = new Int32Array(matching.length);
    return strongComponents(matching.length, (output) => {
      for (; nextSpan[output] < start[output + 1]; nextSpan[output]++) {
        const span = nextSpan[output];
        for (let i = Math.max(nextInput[output], from[span]); i < to[span]; i++) {
          if (inputBlock[i] !== outputBlock[output]) continue;
          nextInput[output] = i + 1;
          return holder[i];
        }
      }
      return -1;
    }).componentOf;
  }
}

function wholeRounds(trace: Trace): Spans {
  const { inputStart, sender } = trace;
  const from = new Int32Array(sender.length);
  const to = new Int32Array(sender.length);
  for (let t = 0; t < roundCount(trace); t++) {
    from.fill(inputStart[t], inputStart[t], inputStart[t + 1]);
    to.fill(inputStart[t + 1], inputStart[t], inputStart[t + 1]);
  }
  const weight = new Float64Array(sender.length).fill(1);
  return { start: indices(sender.length + 1), from, to, weight };
}
