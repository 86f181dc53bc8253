import { nearAlikeIterations } from '../../engine/mixes/beliefs/inference';
import { problemOf, type Question } from '../../engine/mixes/problem';
import { CHAINS, runChain } from '../../engine/mixes/sampler/sampling';
import type { Trace } from '../../engine/mixes/trace';
import { rehearse } from '../rehearse';

export function iterations(trace: Trace, question: Question): number {
  return nearAlikeIterations(problemOf(trace, question));
}

/** An estimate of the seconds that one of the sampler's chains takes. */
export function chainSeconds(trace: Trace, question: Question): number {
  const problem = problemOf(trace, question);
  return rehearse((report) => runChain(problem, 0, report), { times: CHAINS, mostSeconds: 0.3 });
}
