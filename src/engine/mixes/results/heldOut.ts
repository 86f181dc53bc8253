import { indices } from '../../arrays';
import { latestPer } from '../../memo';
import type { Disclosure } from '../disclosure';
import { Counter } from '../links/roundCounts';
import { outputsTo, type Problem } from '../problem';
import { selvesOf } from '../signs/signs';
import type { Trace } from '../trace';

/** One outcome in the unseen rounds: its chance by the guesses, and by popularity alone. */
interface Forecast {
  byGuesses: number;
  byPopularity: number;
}

/** The parts of a forecast that may come from the guesses. The rest is popularity's. */
const TRUSTS = [0, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99];

/** Who is who is the same for every attack in a comparison. */
const keptSelves = latestPer<Trace, Map<number, number>>();

/**
 * A test of any attack that needs no truth. Its guesses on the early rounds say who writes to whom,
 * and that forecasts the later rounds' receivers from their senders. Returns the bits per message
 * by which this beats popularity alone, in the blend of the two that does best; null if no message
 * is on one side of the split. With a target, only its messages are forecast.
 *
 * Where people answer each other, those who write also receive. Naming them as their own senders
 * would forecast that well and trace nothing, so it earns no more than popularity.
 */
export function heldOutBits(problem: Problem, early: Disclosure): number | null {
  const { trace, inbox, target, observed } = problem;
  const seen = trace.outputStart[early.observedRounds];
  const unseen =
    target < 0 ? observed - seen : outputsTo(inbox, target).filter((o) => o >= seen).length;
  if (early.scored === 0 || unseen === 0) return null;
  // A whole matching shares twins out between their senders, where single guesses name one twice.
  const guesses = early.posterior?.matching?.map((input) => trace.sender[input]) ?? early.guesses;
  const selves = keptSelves(trace, problem.rounds, () => selvesOf(problem));
  const forecasts =
    target < 0
      ? forecastReceivers(problem, guesses, seen, selves)
      : forecastRed(problem, { ...early, guesses }, seen, selves.get(target));
  const gainAt = (trust: number) =>
    forecasts.reduce(
      (bits, { byGuesses, byPopularity }) =>
        bits + Math.log2(1 - trust + (trust * byGuesses) / byPopularity),
      0,
    );
  return Math.max(...TRUSTS.map(gainAt)) / unseen;
}

function forecastReceivers(
  problem: Problem,
  guesses: Int32Array,
  seen: number,
  selves: Map<number, number>,
): Forecast[] {
  const { trace, inbox } = problem;
  const guessed = new Int32Array(trace.senderIds.length);
  for (const sender of guesses) guessed[sender]++;
  const toReceiver = new Counter(guessed.length);
  return trace.receiverIds.flatMap((_, receiver) => {
    const outputs = outputsTo(inbox, receiver);
    const earlier = outputs.filter((output) => output < seen);
    const byPopularity = (earlier.length + 1) / (seen + trace.receiverIds.length);
    toReceiver.clear();
    for (const output of earlier) toReceiver.add(guesses[output], 1);
    const self = selves.get(receiver);
    const shareOf = (sender: number) =>
      guessed[sender] > 0 && sender !== self
        ? toReceiver.totals[sender] / guessed[sender]
        : byPopularity;
    return Array.from(outputs.subarray(earlier.length), (output) => ({
      byGuesses: meanOverCandidates(problem, output, shareOf),
      byPopularity,
    }));
  });
}

/** Each unseen output is Red or it is not. */
function forecastRed(
  problem: Problem,
  early: Disclosure,
  seen: number,
  self: number | undefined,
): Forecast[] {
  const { trace, graph, target, observed } = problem;
  const [sent, reds] = [0, 1].map(() => new Int32Array(trace.senderIds.length));
  for (const sender of trace.sender.subarray(0, trace.inputStart[early.observedRounds]))
    sent[sender]++;
  early.outputs.forEach((output, position) => {
    if (trace.receiver[output] === target) reds[early.guesses[position]]++;
  });
  const popularity = (early.scored + 1) / (seen + 2);
  const shareOf = (sender: number) =>
    sent[sender] > 0 && sender !== self ? Math.min(1, reds[sender] / sent[sender]) : popularity;
  const forecasts: Forecast[] = [];
  graph.forEachAlike(indices(observed).subarray(seen), (outputs) => {
    const red = {
      byGuesses: meanOverCandidates(problem, outputs[0], shareOf),
      byPopularity: popularity,
    };
    const blue = { byGuesses: 1 - red.byGuesses, byPopularity: 1 - popularity };
    for (const output of outputs) forecasts.push(trace.receiver[output] === target ? red : blue);
  });
  return forecasts;
}

function meanOverCandidates(
  { trace, graph }: Problem,
  output: number,
  shareOf: (sender: number) => number,
): number {
  const { input, value, count } = graph.candidates(output);
  let [shares, weights] = [0, 0];
  for (let k = 0; k < count; k++) {
    shares += value[k] * shareOf(trace.sender[input[k]]);
    weights += value[k];
  }
  return shares / weights;
}
