import { InputError } from '../../errors';
import { formatCount } from '../../format';
import { createRandom, randomIndex } from '../../random';
import { cheapestMatching, type Row } from '../links/assignment';
import { Counter } from '../links/roundCounts';
import { outputsTo, type Problem } from '../problem';
import { leastSquaresProfiles } from './leastSquares';

const FLOOR = 0.001;
const NORMALISING_PASSES = 100;
/** NSDA holds one block's links at a time. */
const MAX_BLOCK_LINKS = 1e8;

/** The input guessed for each observed output. */
export function baselineGuesses(problem: Problem): Int32Array {
  const { attack } = problem.settings;
  if (attack === 'sda') return sda(problem);
  if (attack === 'lsda') return lsda(problem);
  return attack === 'nsda' ? nsda(problem) : pmda(problem);
}

/** Visits each receiver with the estimated share of each sender's messages that go to it. */
function forEachEstimate(
  { trace, graph, observed, inbox, sent }: Problem,
  visit: (receiver: number, shareOf: (sender: number) => number) => void,
): void {
  const lastOutput = new Int32Array(sent.length);
  /** For each sender, counts the outputs that could be theirs. */
  const countOutput = (output: number, counter: Counter, times = 1) => {
    const { input, count } = graph.candidates(output);
    for (let k = 0; k < count; k++) {
      const sender = trace.sender[input[k]];
      if (lastOutput[sender] === output && counter.totals[sender] > 0) continue;
      lastOutput[sender] = output;
      counter.add(sender, times);
    }
  };
  const [near, together] = [new Counter(sent.length), new Counter(sent.length)];
  for (let block = 0; block < graph.blockCount; block++) {
    const outputs = graph.outputsOf(block).filter((output) => output < observed);
    // In a threshold mix, the outputs of a block all have the same candidates.
    if (trace.spans) for (const output of outputs) countOutput(output, near);
    else if (outputs.length > 0) countOutput(outputs[0], near, outputs.length);
  }
  for (let receiver = 0; receiver < trace.receiverIds.length; receiver++) {
    const outputs = outputsTo(inbox, receiver);
    for (const output of outputs) countOutput(output, together);
    visit(receiver, (sender) => {
      const seen = together.totals[sender];
      const inReach = near.totals[sender];
      const background = (outputs.length - seen) / Math.max(1, observed - inReach);
      return (seen - (inReach - sent[sender]) * background) / Math.max(1, sent[sender]);
    });
    together.clear();
  }
}

/** Returns a function that picks a row's largest value, with ties broken at random. */
function picker({ settings }: Problem): (row: Row) => number {
  const random = createRandom(settings.seed, 'ties');
  return ({ input, value, count }) => {
    let best = 0;
    for (let k = 1, ties = 1; k < count; k++) {
      if (value[k] > value[best]) {
        best = k;
        ties = 1;
      } else if (value[k] === value[best] && randomIndex(random, ++ties) === 0) best = k;
    }
    return input[best];
  };
}

/** An output's candidates, each weight multiplied by its sender's share. */
function scored(problem: Problem, output: number, shareOf: (sender: number) => number): Row {
  const row = problem.graph.candidates(output);
  for (let k = 0; k < row.count; k++) row.value[k] *= shareOf(problem.trace.sender[row.input[k]]);
  return row;
}

export function sda(problem: Problem): Int32Array {
  const guesses = new Int32Array(problem.observed);
  const pick = picker(problem);
  forEachEstimate(problem, (receiver, shareOf) => {
    for (const output of outputsTo(problem.inbox, receiver)) {
      guesses[output] = pick(scored(problem, output, shareOf));
    }
  });
  return guesses;
}

function lsda(problem: Problem): Int32Array {
  const profiles = leastSquaresProfiles(problem);
  const pick = picker(problem);
  return problem.traced.map((output) => {
    const receiver = problem.trace.receiver[output];
    return pick(scored(problem, output, (sender) => profiles[sender][receiver]));
  });
}

/** SDA's estimates, floored, by receiver and then sender. */
function flooredEstimates(problem: Problem): Float32Array {
  const senders = problem.sent.length;
  const table = new Float32Array(senders * problem.trace.receiverIds.length);
  forEachEstimate(problem, (receiver, shareOf) => {
    for (let s = 0; s < senders; s++) table[receiver * senders + s] = Math.max(FLOOR, shareOf(s));
  });
  return table;
}

function pmda(problem: Problem): Int32Array {
  const { trace, graph, observed, sent } = problem;
  const costs = flooredEstimates(problem).map((share) => -Math.log(share));
  return cheapestMatching(trace.sender.length, observed, (output) => {
    const row = graph.candidates(output);
    const { input, value, count } = row;
    const base = trace.receiver[output] * sent.length;
    for (let k = 0; k < count; k++) {
      value[k] = costs[base + trace.sender[input[k]]] - (trace.spans ? Math.log(value[k]) : 0);
    }
    return row;
  });
}

/** Scales each block until every input and output sums to 1; hidden outputs favour no sender. */
function nsda(problem: Problem): Int32Array {
  const { trace, graph, observed, sent } = problem;
  const table = flooredEstimates(problem);
  const rowOf = (output: number) => {
    const base = trace.receiver[output] * sent.length;
    return scored(problem, output, (sender) => (output < observed ? table[base + sender] : 1));
  };
  const guesses = new Int32Array(observed);
  const pick = picker(problem);
  const scale = new Float64Array(trace.sender.length).fill(1);
  const load = new Float64Array(trace.sender.length);
  for (let block = 0; block < graph.blockCount; block++) {
    const outputs = graph.outputsOf(block);
    if (outputs[0] >= observed) continue;
    const start = new Int32Array(outputs.length + 1);
    outputs.forEach((output, j) => {
      start[j + 1] = start[j] + graph.candidates(output).count;
    });
    const links = start[outputs.length];
    if (links > MAX_BLOCK_LINKS) {
      throw new InputError(
        `NSDA takes up to ${formatCount(MAX_BLOCK_LINKS)} links among messages that mix together, ` +
          `and this trace has ${formatCount(links)}. Use PMDA or fewer rounds.`,
      );
    }
    const [inputs, values] = [new Int32Array(links), new Float32Array(links)];
    outputs.forEach((output, j) => {
      const { input, value, count } = rowOf(output);
      inputs.set(input.subarray(0, count), start[j]);
      values.set(value.subarray(0, count), start[j]);
    });
    for (let pass = 0; pass < NORMALISING_PASSES; pass++) {
      addLoads(start, inputs, values, scale, load);
      for (const output of outputs) {
        const input = graph.matching[output];
        scale[input] = 1 / load[input];
        load[input] = 0;
      }
    }
    for (const output of outputs.filter((output) => output < observed)) {
      const row = rowOf(output);
      for (let k = 0; k < row.count; k++) row.value[k] *= scale[row.input[k]];
      guesses[output] = pick(row);
    }
  }
  return guesses;
}

/** Normalises each output under the inputs' scales, and sums what that gives each input. */
function addLoads(
  start: Int32Array,
  inputs: Int32Array,
  values: Float32Array,
  scale: Float64Array,
  load: Float64Array,
): void {
  for (let j = 0; j < start.length - 1; j++) {
    const end = start[j + 1];
    let total = 0;
    for (let k = start[j]; k < end; k++) total += values[k] * scale[inputs[k]];
    const share = 1 / total;
    for (let k = start[j]; k < end; k++) load[inputs[k]] += values[k] * share;
  }
}
