import { soughtRole } from '../analysis/settingsInUse';
import { firstAbove } from '../arrays';
import { InputError } from '../errors';
import { formatCount } from '../format';
import type { Transaction } from '../model/view';
import type { Random } from '../random';
import type { Subject } from './subject';

/** How long to look for an intercepted transaction: in hops, or in nodes and arcs searched. */
const MOST_HOPS = 1e6;
const MOST_STEPS = 2e7;
const TRIES = { least: 50, most: 20_000 };

/**
 * One transaction of the given node, or of one drawn by its share of the traffic. An intercepted
 * one is found by drawing again, node and all, so that the posterior is the truth about it.
 */
export function drawTransaction(
  subject: Subject,
  random: Random,
  sought: number | null,
  mustBeSeen: boolean,
): Transaction {
  const { view, settings, isAdversary, nameOf, noun } = subject;
  const role = soughtRole(settings);
  if (sought !== null && view.sent[sought] === 0) {
    const why = isAdversary[sought]
      ? 'is an adversary'
      : `${role === 'sender' ? 'sends' : 'receives'} nothing`;
    throw new InputError(`${nameOf(sought)} ${why}. Choose another ${role}.`);
  }
  if (!view.sent.some((weight) => weight > 0)) {
    throw new InputError(`No honest node can send a ${noun}. Add edges, or remove an adversary.`);
  }
  if (mustBeSeen && !isAdversary.includes(1)) {
    throw new InputError(`With no adversaries, no ${noun} is intercepted. Choose one first.`);
  }
  const drawNode = sought === null ? nodeDrawer(view.sent, random) : () => sought;
  const tries = affordableTries(subject);
  for (let tried = 0; tried < tries; tried++) {
    const transaction = view.draw(random, drawNode());
    if (transaction.observation || !mustBeSeen) return transaction;
  }
  const whose = sought === null ? '' : ` ${role === 'sender' ? 'from' : 'to'} ${nameOf(sought)}`;
  const advice = sought === null ? 'Try other adversaries.' : `Try another ${role}.`;
  throw new InputError(`None of ${formatCount(tries)} ${noun}s${whose} was intercepted. ${advice}`);
}

export function affordableTries({ graph, explanation: { pf } }: Subject): number {
  if (pf !== undefined) {
    return Math.max(TRIES.least, Math.round(MOST_HOPS * Math.min(0.1, 1 - pf)));
  }
  const tries = Math.round(MOST_STEPS / (graph.nodeCount + graph.heads.length));
  return Math.min(TRIES.most, Math.max(TRIES.least, tries));
}

/** Draws by bisection, since a rare interception takes many draws on a large network. */
function nodeDrawer(weights: Float64Array, random: Random): () => number {
  const upTo = weights.slice();
  for (let node = 1; node < upTo.length; node++) upTo[node] += upTo[node - 1];
  const last = upTo.length - 1;
  return () => firstAbove(upTo, random() * upTo[last], 0, last);
}
