import { sum } from '../../arrays';

/** A suspect whom the adversary wrongly rules out is charged as if given this share of the mean. */
const LEAST_BELIEF = 1e-6;

/** Sums over the transactions that one predecessor gives away. */
export interface Score {
  weight: number;
  guessed: number;
  bits: number;
}

export interface Scored {
  /** The inverse of its chance of being in the sample. */
  standsFor: number;
  /** On runs that the adversary has not seen. */
  fresh: Score;
  /** For some: on the runs that it learnt from. */
  familiar?: Score;
}

type Part = 'guessed' | 'bits';

/** One observation: the weight that the adversary gives each sender, and what each really has. */
export function scoreOne(believed: Float64Array, actual: Float64Array): Score {
  const total = sum(believed);
  const least = LEAST_BELIEF / believed.length;
  let suspect = 0;
  let bits = 0;
  for (let node = 0; node < believed.length; node++) {
    if (believed[node] > believed[suspect]) suspect = node;
    if (actual[node] > 0) bits -= actual[node] * Math.log2(believed[node] / total || least);
  }
  return { weight: sum(actual), guessed: actual[suspect], bits };
}

/** A mean over all that is heard, with each predecessor's pull on it. The pulls add up to 0. */
export function meanOf(scored: Scored[], part: Part, runs: 'fresh' | 'familiar' = 'fresh') {
  const sums = (of: keyof Score) => scored.map((one) => one.standsFor * (one[runs]?.[of] ?? 0));
  const [weights, values] = [sums('weight'), sums(part)];
  const weight = sum(weights);
  const mean = weight && sum(values) / weight;
  return {
    weight,
    mean,
    pulls: values.map((value, at) => weight && (value - mean * weights[at]) / weight),
  };
}

/**
 * How far that mean may be from an adversary's who has endless runs. Fresh runs understate that
 * adversary and familiar ones flatter it, so the gap between them allows for what was not learnt.
 * To the gap comes 95% of the chance error, from the runs and from the sample of predecessors.
 */
export function marginOf(scored: Scored[], part: Part): number {
  const twice = scored.filter(({ familiar }) => familiar);
  const [fresh, familiar] = [meanOf(twice, part), meanOf(twice, part, 'familiar')];
  const ofRuns =
    (sum(fresh.pulls.map((pull, at) => (pull - familiar.pulls[at]) ** 2)) * twice.length) /
    scored.length;
  // The sample is evenly spaced along a ranking, so its error shows between neighbours.
  const { pulls } = meanOf(scored, part);
  const ofSample = sum(
    scored
      .slice(1)
      .map(({ standsFor }, at) => ((1 - 1 / standsFor) * (pulls[at + 1] - pulls[at]) ** 2) / 2),
  );
  return Math.abs(fresh.mean - familiar.mean) + 1.96 * Math.sqrt(ofRuns + ofSample);
}
