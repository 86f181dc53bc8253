import { InputError } from '../errors';
import { baselineGuesses, sda } from './baselines/baselines';
import { infer } from './beliefs/inference';
import type { Disclosure } from './disclosure';
import type { Evidence } from './evidence';
import type { Problem } from './problem';
import { checkMarginalsFit, type Marginals, marginalsOf } from './results/marginals';
import { bestMatching, scoredOutputs, summarise, summariseGuesses } from './results/summary';
import { agreementOf, CHAINS, type Draws, runChain, Samples } from './sampler/sampling';
import { signsOf } from './signs/signs';

export interface Finished extends Disclosure {
  marginals?: Marginals;
}

/** `preview` costs nothing until it is called. */
export type OnStep = (done: number, preview: () => Disclosure) => void;

/** Past this the first probabilities take a while, so SDA's guesses are shown meanwhile. */
const SLOW_LINKS = 500_000;

/** The whole attack, unless a given prior calls for chains: then null. */
export function openAttack(problem: Problem, marginals: boolean, onStep?: OnStep): Finished | null {
  const { attack, prior } = problem.settings;
  if (attack !== 'red-blue' && attack !== 'black-box') {
    if (marginals) throw new InputError('Only red-blue and black-box give marginals.');
    return summariseGuesses(problem, baselineGuesses(problem));
  }
  if (marginals) checkMarginalsFit(problem);
  if (attack === 'black-box' && problem.links > SLOW_LINKS)
    onStep?.(0, () => summariseGuesses(problem, sda(problem)));
  if (prior !== 'auto') return null;

  const evidence = infer(problem, signsOf(problem), (done, soFar) =>
    onStep?.(done, () => summarise(problem, soFar())),
  );
  return finish(problem, evidence, marginals);
}

/** Pools the chains. Where they disagree, the prediction is what each half makes of the other. */
export function closeAttack(problem: Problem, chains: Draws[], marginals: boolean): Finished {
  const result = finish(problem, new Samples(problem, chains), marginals);
  result.agreement = agreementOf(problem, chains, scoredOutputs(problem));
  if (!result.agreement.agree) result.predicted = result.agreement.crossChecked;
  return result;
}

function finish(problem: Problem, evidence: Evidence, marginals: boolean): Finished {
  const result = summarise(problem, evidence);
  if (problem.settings.attack === 'black-box') {
    result.posterior.matching = bestMatching(problem, result.posterior).slice(0, problem.observed);
  }
  return marginals ? { ...result, marginals: marginalsOf(problem, evidence) } : result;
}

/** A whole attack on this thread. */
export function runAttack(problem: Problem, onStep?: OnStep): Disclosure {
  const chains = () => Array.from({ length: CHAINS }, (_, index) => runChain(problem, index));
  return openAttack(problem, false, onStep) ?? closeAttack(problem, chains(), false);
}
