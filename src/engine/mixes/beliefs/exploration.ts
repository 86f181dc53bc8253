import { firstAbove } from '../../arrays';
import { createRandom } from '../../random';
import { cheapestMatching, type Row } from '../links/assignment';
import type { Problem } from '../problem';
import { DisplacementChain, type Prior } from '../sampler/chains';
import type { Beliefs } from './beliefs';
import type { Panels } from './panels';

const SWEEPS = { warmUp: 20, counted: 100 };
/** In steps: see `ChainOptions`. */
const LONGEST_MOVE = 8;
/**
 * Costs are whole numbers up to this. Matchings that only swap twins then tie exactly, where the
 * last digit, which differs between JavaScript engines, would send the sampler down another path.
 */
const COST_STEPS = 1024;

/**
 * Runs the exact sampler from the matching that beliefs have found, under the prior that they have
 * learned. Links are counted by cell, so that messages that cannot be told apart come out equal.
 */
export class Exploration {
  private readonly panels: Panels;
  private readonly counts: Float32Array;

  constructor(
    problem: Problem,
    private readonly beliefs: Beliefs,
    onSweep: (done: number) => void,
  ) {
    this.panels = beliefs.panels;
    const { cellStart, rowSize } = this.panels;
    this.counts = new Float32Array(cellStart[rowSize.length]);
    const [prior, start] = [priorOf(problem, beliefs), likeliestMatching(problem, beliefs)];
    const chain = new DisplacementChain(problem, prior, createRandom(0, 'exploration'), {
      start,
      longestMove: LONGEST_MOVE,
    });
    for (let sweep = -SWEEPS.warmUp; sweep < SWEEPS.counted; sweep++) {
      chain.sweep();
      for (let output = 0; sweep >= 0 && output < problem.observed; output++) {
        this.counts[this.cellOf(output, chain.inputOf[output])]++;
      }
      onSweep((SWEEPS.warmUp + sweep) / (SWEEPS.warmUp + SWEEPS.counted));
    }
  }

  /**
   * A blend of beliefs and samples. Samples are better for an output that is nearly decided. Among
   * many close candidates their noise would drown the differences, so there they count for less.
   */
  linksOf(output: number): Row {
    const { groupOf, groupSize, rowOf, rowSize } = this.panels;
    const row = this.beliefs.linksOf(output);
    const outputs = rowSize[rowOf[output]];
    let sureness = 0;
    for (let k = 0; k < row.count; k++) {
      const links = row.value[k] * outputs * groupSize[groupOf[row.input[k]]];
      sureness += row.value[k] * Math.min(1, links);
    }
    const sampledPart = sureness * this.beliefs.sureness * this.beliefs.proof.forGuesses;
    for (let k = 0; k < row.count; k++) {
      const input = row.input[k];
      const draws = SWEEPS.counted * outputs * groupSize[groupOf[input]];
      row.value[k] +=
        sampledPart * (this.counts[this.cellOf(output, input)] / draws - row.value[k]);
    }
    return row;
  }

  private cellOf(output: number, input: number): number {
    const { cellStart, columnGroup, columnStart, groupOf, rowOf, rowPanel } = this.panels;
    const row = rowOf[output];
    const first = columnStart[rowPanel[row]];
    const after = firstAbove(columnGroup, groupOf[input], first, columnStart[rowPanel[row] + 1]);
    return cellStart[row] + after - 1 - first;
  }
}

function likeliestMatching({ trace, graph, observed }: Problem, beliefs: Beliefs): Int32Array {
  return cheapestMatching(trace.sender.length, trace.sender.length, (output) => {
    const isSeen = output < observed;
    const row = isSeen ? beliefs.linksOf(output) : graph.candidates(output);
    const scale = isSeen ? COST_STEPS : 0;
    for (let k = 0; k < row.count; k++) row.value[k] = -Math.round(scale * row.value[k]);
    return row;
  });
}

/** Each weight is worked out when first needed, and kept. */
function priorOf({ trace }: Problem, beliefs: Beliefs): Prior {
  const [senders, classes] = [trace.senderIds.length, trace.receiverIds.length];
  const chanceOf = beliefs.pairs.linkChances();
  const known = new Array<number[] | undefined>(senders * classes);
  return {
    classes,
    weightOf(receiver, sender, links) {
      const pair = receiver * senders + sender;
      known[pair] ??= [];
      const chances = known[pair];
      while (chances.length <= links) chances.push(chanceOf(receiver, sender, chances.length));
      return chances[links];
    },
  };
}
