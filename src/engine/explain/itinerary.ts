import { posteriorOf, type Suspect } from '../analysis/observations';
import { soughtRole } from '../analysis/settingsInUse';
import { modelOf, viewOf } from '../analysis/study';
import { InputError } from '../errors';
import { mapObservation, type Observation } from '../model/observation';
import type { Transaction } from '../model/view';
import type { Random } from '../random';
import type { Settings } from '../schemes/settings';
import type { Subject } from './subject';

const SUSPECTS_NAMED = 3;

/** What an adversary makes of a payment with no help from the others. */
export interface LoneSighting {
  observation: Observation<string>;
  suspectCount: number;
  likeliest: Suspect<string>[];
  /** The probability that it gives the node that is sought. */
  suspicion: number;
}

/** One node of a route. */
export interface Stop {
  node: string;
  /** Null on a network without fees. */
  feeMsat: number | null;
  /** Set for an adversary. */
  alone?: LoneSighting;
}

/** One payment between two nodes. Of several routes, it takes one by its chance. */
export function drawBetween(
  subject: Subject,
  settings: Settings,
  [sender, recipient]: number[],
  random: Random,
): Transaction {
  const { graph, isAdversary, nameOf, noun } = subject;
  if (sender === recipient) throw new InputError('Choose two different nodes.');
  for (const [role, node] of Object.entries({ sender, recipient })) {
    if (!isAdversary[node]) continue;
    throw new InputError(`${nameOf(node)} is an adversary. Choose another ${role}.`);
  }
  const [sought, other] =
    soughtRole(settings) === 'sender' ? [sender, recipient] : [recipient, sender];
  const view = modelOf(graph, settings).between?.(sought, other).against(isAdversary);
  if (view?.sent[sought]) return view.draw(random, sought);
  throw new InputError(
    `No ${noun} goes from ${nameOf(sender)} to ${nameOf(recipient)}: no route carries the amount, or one of them has a weight of 0.`,
  );
}

/** Each adversary takes a view of its own, so the subject's view is not valid afterwards. */
export function itineraryOf(subject: Subject, settings: Settings, payment: Transaction): Stop[] {
  const { graph, isAdversary, explanation } = subject;
  const idOf = (node: number) => graph.ids[node];
  const fees = explanation.feesMsat?.(payment);
  const sightings = payment.path.map((node, at) =>
    isAdversary[node] ? explanation.seenAlone?.(payment, at) : undefined,
  );
  return payment.path.map((node, at) => {
    const stop = { node: idOf(node), feeMsat: fees?.[at] ?? null };
    const observation = sightings[at];
    if (!observation) return stop;
    const suspects = posteriorOf(viewOf(graph, settings, [node]), observation);
    const alone = {
      observation: mapObservation(observation, idOf),
      suspectCount: suspects.length,
      likeliest: suspects.slice(0, SUSPECTS_NAMED).map((one) => ({ ...one, node: idOf(one.node) })),
      suspicion: suspects.find((one) => one.node === payment.sought)?.probability ?? 0,
    };
    return { ...stop, alone };
  });
}
