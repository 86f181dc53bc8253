import type { ActivityGuesses } from '../disclosure';
import { Counter } from '../links/roundCounts';
import type { Problem } from '../problem';

/** Sums of weights that differ by less than this share are a tie. */
const ROUNDING = 1e-9;

/**
 * The best guesses if nobody had contacts. A receiver's popularity is then the same whoever wrote,
 * so it cancels, and the likeliest sender is the one with the most weight among the candidates.
 */
export function guessByActivity({ trace, graph, traced }: Problem): ActivityGuesses {
  const { sender, truth } = trace;
  const probability = new Float32Array(traced.length);
  const credit = new Float32Array(traced.length);
  const weights = new Counter(trace.senderIds.length);
  let position = 0;
  graph.forEachAlike(traced, (outputs) => {
    const { input, value, count } = graph.candidates(outputs[0]);
    let total = 0;
    for (let k = 0; k < count; k++) {
      weights.add(sender[input[k]], value[k]);
      total += value[k];
    }
    const most = weights.totals[weights.largest()];
    const isBusiest = (person: number) => weights.totals[person] >= most * (1 - ROUNDING);
    const ties = weights.who.subarray(0, weights.size).filter(isBusiest).length;
    for (const output of outputs) {
      if (truth && isBusiest(sender[truth[output]])) credit[position] = 1 / ties;
      probability[position++] = most / total;
    }
    weights.clear();
  });
  return { probability, credit };
}
