import { sum } from '../../arrays';
import { InputError } from '../../errors';
import { formatCount } from '../../format';
import type { Evidence } from '../evidence';
import type { Problem } from '../problem';
import { roundOf } from '../trace';
import { meanShareOf } from './profiles';

const MAX_ENTRIES = 15_000_000;

/** Every link probability and profile, in full. */
export interface Marginals {
  /** By round, input and output; null for an output that is not traced. */
  links: (number | null)[][][];
  /** Links from an earlier round: the input's round, the input, the output's round, the output. */
  delayedLinks: [number, number, number, number, probability: number][];
  /** The posterior mean, by sender and then by each of `receivers`. */
  profiles: Float64Array[];
  receivers: string[];
}

export function checkMarginalsFit({ links, trace, settings }: Problem): void {
  const { senderIds, receiverIds, inputStart, outputStart } = trace;
  let cells = 0;
  for (let t = 1; t < inputStart.length; t++) {
    cells += (inputStart[t] - inputStart[t - 1]) * (outputStart[t] - outputStart[t - 1]);
  }
  const profiles = senderIds.length * (settings.attack === 'red-blue' ? 1 : receiverIds.length);
  const entries = Math.max(links, cells) + profiles;
  if (entries <= MAX_ENTRIES) return;
  throw new InputError(
    `The marginals would be ${formatCount(entries)} numbers, and the limit is ` +
      `${formatCount(MAX_ENTRIES)}. Ask for the guesses alone, or use fewer rounds.`,
  );
}

export function marginalsOf(problem: Problem, evidence: Evidence): Marginals {
  const { trace, traced, target, sent, rounds } = problem;
  const { inputStart, outputStart } = trace;
  const isRedBlue = problem.settings.attack === 'red-blue';
  const receivers = isRedBlue ? [trace.receiverIds[target]] : trace.receiverIds;
  const links = Array.from({ length: rounds }, (_, t) =>
    Array.from({ length: inputStart[t + 1] - inputStart[t] }, () =>
      new Array<number | null>(outputStart[t + 1] - outputStart[t]).fill(null),
    ),
  );
  const delayedLinks: Marginals['delayedLinks'] = [];
  // Expected messages at first, and then shares.
  const profiles = trace.senderIds.map(() => new Float64Array(receivers.length));
  for (const output of traced) {
    const t = roundOf(outputStart, output);
    const j = output - outputStart[t];
    for (const row of links[t]) row[j] = 0;
    const { input, value, count } = evidence.linksOf(output);
    for (let k = 0; k < count; k++) {
      const source = roundOf(inputStart, input[k]);
      const i = input[k] - inputStart[source];
      if (source === t) links[t][i][j] = value[k];
      else delayedLinks.push([source, i, t, j, value[k]]);
      profiles[trace.sender[input[k]]][isRedBlue ? 0 : trace.receiver[output]] += value[k];
    }
  }
  const { prior } = evidence;
  receivers.forEach((_, column) => {
    const receiver = isRedBlue ? target : column;
    const contactOf = evidence.contactOf(receiver);
    profiles.forEach((profile, sender) => {
      const { probability, asContact } = contactOf(sender);
      const pair = { probability, messages: profile[column] * asContact };
      profile[column] = meanShareOf(prior, receiver, sent[sender], pair);
    });
  });
  // A learned prior treats each pair by itself, so a sender's shares only come near to 1.
  if (!isRedBlue && evidence.method === 'beliefs') {
    for (const profile of profiles) {
      const total = sum(profile);
      profile.set(profile.map((share) => share / total));
    }
  }
  return { links, delayedLinks, profiles, receivers };
}
