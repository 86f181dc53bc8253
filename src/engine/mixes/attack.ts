import { sum } from '../arrays';
import { InputError } from '../errors';
import { baselineGuesses, sda } from './baselines';
import { Beliefs, MAX_ITERATIONS } from './beliefs';
import type { Disclosure } from './disclosure';
import type { Evidence } from './evidence';
import { checkMarginalsFit, type Marginals, marginalsOf } from './marginals';
import type { MixSettings } from './mixScenario';
import { isRoundWise } from './panels';
import { type Problem, problemOf } from './problem';
import { agreementOf, CHAINS, type Draws, runChain, Samples } from './sampling';
import { simulateTrace } from './simulate';
import { bestMatching, disclosureOf, scoredOutputs, summarise } from './summary';

export interface Finished extends Disclosure {
  marginals?: Marginals;
}

/** An attack's first stage either answers, or says where the chains should start. */
export type Opening = { result: Finished } | { start: Int32Array | null };

/** `preview` costs nothing until it is called. */
export type OnStep = (done: number, preview: () => Disclosure) => void;

/**
 * The sampler improves on belief propagation where contacts are used unevenly, but from a warm
 * start it is honest only once the trace is nearly solved and each sender is well observed.
 */
const SAMPLER_AFTER = { confidence: 0.8, poolConfidence: 0.6, messagesPerContact: 12 };

/** In a larger pool, chains from a cold start get nowhere in the sweeps that they can afford. */
const COLD_START_LINKS = 200_000;

/** Past this the first probabilities take a while, so SDA's guesses are shown meanwhile. */
const SLOW_LINKS = 500_000;

export function openAttack(problem: Problem, marginals: boolean, onStep?: OnStep): Opening {
  const { attack, prior } = problem.settings;
  const { trace } = problem;
  const fromGuesses = (inputs: Int32Array) =>
    disclosureOf(
      problem,
      'baseline',
      inputs.map((input) => trace.sender[input]),
      null,
    );
  if (attack !== 'red-blue' && attack !== 'black-box') {
    if (marginals) throw new InputError('Only red-blue and black-box give marginals.');
    return { result: fromGuesses(baselineGuesses(problem)) };
  }
  if (marginals) checkMarginalsFit(problem);
  if (attack === 'black-box' && problem.links > SLOW_LINKS)
    onStep?.(0, () => fromGuesses(sda(problem)));
  if (attack === 'red-blue' || prior !== 'auto' || !isRoundWise(problem)) return { start: null };

  const beliefs = new Beliefs(problem);
  for (let iteration = 1; iteration <= MAX_ITERATIONS && !beliefs.iterate(); iteration++) {
    onStep?.(iteration / MAX_ITERATIONS, () => summarise(problem, 'beliefs', beliefs));
  }
  beliefs.settle();
  const result = summarise(problem, 'beliefs', beliefs);
  const matching = bestMatching(problem, result.posterior);
  const { probability } = result.posterior;
  const confidence = sum(probability) / probability.length;
  const messagesPerContact = problem.observed / trace.senderIds.length / problem.assumedContacts;
  const isSolved = confidence >= SAMPLER_AFTER.confidence;
  if (trace.spans && confidence >= SAMPLER_AFTER.poolConfidence) return { start: matching };
  const canMix = problem.links <= COLD_START_LINKS || problem.settings.samples !== 'auto';
  if (trace.spans && canMix) return { start: null };
  if (isSolved && messagesPerContact >= SAMPLER_AFTER.messagesPerContact)
    return { start: matching };
  result.posterior.matching = matching.slice(0, problem.observed);
  return { result: withMarginals(problem, result, beliefs, marginals) };
}

export function samplerMethod(isWarm: boolean): Disclosure['method'] {
  return isWarm ? 'beliefs-then-sampler' : 'sampler';
}

/** Pools the chains. Where they disagree, the prediction is what each half makes of the other. */
export function closeAttack(
  problem: Problem,
  chains: Draws[],
  { isWarm, marginals }: { isWarm: boolean; marginals: boolean },
): Finished {
  const samples = new Samples(problem, chains);
  const result = summarise(problem, samplerMethod(isWarm), samples);
  result.agreement = agreementOf(problem, chains, scoredOutputs(problem));
  if (!result.agreement.agree) result.predicted = result.agreement.crossChecked;
  if (problem.settings.attack === 'black-box') {
    result.posterior.matching = bestMatching(problem, result.posterior).slice(0, problem.observed);
  }
  return withMarginals(problem, result, samples, marginals);
}

function withMarginals(problem: Problem, result: Disclosure, evidence: Evidence, wanted: boolean) {
  return wanted ? { ...result, marginals: marginalsOf(problem, evidence) } : result;
}

/** A whole attack on this thread. */
export function runAttack(problem: Problem): Disclosure {
  const opening = openAttack(problem, false);
  if ('result' in opening) return opening.result;
  const chains = Array.from({ length: CHAINS }, (_, k) => runChain(problem, k, opening.start));
  return closeAttack(problem, chains, { isWarm: opening.start !== null, marginals: false });
}

/** Sums over one seed's scored messages, so that seeds can be pooled. */
export interface Score {
  messages: number;
  right: number;
  /** The expected number right, and each message's entropy. Null for a baseline. */
  predictedRight: number | null;
  entropyBits: number[] | null;
}

/** Simulates and attacks one seed. Red messages are those to the target, or the suggested one. */
export function scoreSimulation(settings: MixSettings, messages: 'red' | 'all'): Score {
  const trace = simulateTrace(settings);
  const isRed = messages === 'red' || settings.attack === 'red-blue';
  const target = isRed ? settings.target || trace.suggestedTarget : '';
  if (target === null || (isRed && !trace.receiverIds.includes(target))) {
    return { messages: 0, right: 0, predictedRight: null, entropyBits: null };
  }
  const result = runAttack(problemOf(trace, { settings: { ...settings, target } }));
  const isScored = (_: number, k: number) =>
    !isRed || trace.receiver[result.outputs[k]] === result.target;
  return {
    messages: result.scored,
    right: result.actual?.right ?? 0,
    predictedRight: result.predicted === null ? null : result.predicted * result.scored,
    entropyBits: result.posterior && [...result.posterior.entropyBits.filter(isScored)],
  };
}
