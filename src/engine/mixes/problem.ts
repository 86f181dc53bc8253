import { type Buckets, bucketBy, indices } from '../arrays';
import { InputError } from '../errors';
import { quoted } from '../files/text';
import { formatCount } from '../format';
import { latestPer } from '../memo';
import { LinkGraph, linkCount } from './links/linkGraph';
import { ATTACK_PARAMETERS, type MixSettings, observedRoundsOf } from './mixScenario';
import { findReceiver, roundCount, type Trace } from './trace';

export interface Question {
  settings: MixSettings;
  /** Hide everything after so many rounds, in place of the setting. */
  observedRounds?: number;
}

/** A trace made ready for one attack. */
export interface Problem {
  trace: Trace;
  graph: LinkGraph;
  settings: MixSettings;
  links: number;
  rounds: number;
  /** Outputs from this one on are hidden. */
  observed: number;
  /** The observed outputs of each receiver. */
  inbox: Buckets;
  /** How many observed inputs each sender has. */
  sent: Int32Array;
  /** The Red receiver, or -1. */
  target: number;
  /** The outputs that the attack has a view on: Red ones for Red-Blue, otherwise all observed. */
  traced: Int32Array;
}

/** `pairs` are senders times receivers. Every attack is also bound by MAX_MESSAGES. */
const LIMITS = {
  'red-blue': { links: 2e9, pairs: Infinity },
  sda: { links: 2e9, pairs: Infinity },
  'black-box': { links: 2e8, pairs: 4000 ** 2 },
  nsda: { links: 2e8, pairs: 4000 ** 2 },
  pmda: { links: 2e8, pairs: 4000 ** 2 },
  lsda: { links: 2e8, pairs: 2500 ** 2 },
};

const SMALL = { links: 300_000, pairs: 1_000_000 };

const keptGraph = latestPer<Trace, LinkGraph>();

export function linkGraphOf(trace: Trace): LinkGraph {
  return keptGraph(trace, null, () => new LinkGraph(trace));
}

export function problemOf(
  trace: Trace,
  { settings, observedRounds = observedRoundsOf(trace, settings) }: Question,
): Problem {
  const links = linkCount(trace);
  checkLimits(trace, settings, links);
  const graph = linkGraphOf(trace);
  const rounds = Math.min(observedRounds, roundCount(trace));
  const observed = trace.outputStart[rounds];
  const inbox = bucketBy(trace.receiver.subarray(0, observed), trace.receiverIds.length);
  const sent = new Int32Array(trace.senderIds.length);
  for (let input = 0; input < trace.inputStart[rounds]; input++) sent[trace.sender[input]]++;
  const target = targetOf(trace, settings);
  const traced = settings.attack === 'red-blue' ? outputsTo(inbox, target) : indices(observed);
  return {
    trace,
    graph,
    settings,
    links,
    rounds,
    observed,
    inbox,
    sent,
    target,
    traced,
  };
}

/** Small enough to afford work on every receiver, beyond what the attack must do. */
export function isSmall({ trace, links }: Problem): boolean {
  return links <= SMALL.links && trace.senderIds.length * trace.receiverIds.length <= SMALL.pairs;
}

export function outputsTo(inbox: Buckets, receiver: number): Int32Array {
  return inbox.order.subarray(inbox.offsets[receiver], inbox.offsets[receiver + 1]);
}

function targetOf(trace: Trace, { target, attack }: MixSettings): number {
  const name = target || (attack === 'red-blue' ? trace.suggestedTarget : '');
  if (name === '') return -1;
  const index = name === null ? -1 : findReceiver(trace, name);
  if (index >= 0) return index;
  const fault = name === null ? 'Red-Blue needs a target' : `No message goes to ${quoted(name)}`;
  throw new InputError(`${fault}. Choose a receiver, such as ${quoted(trace.receiverIds[0])}.`);
}

function checkLimits({ senderIds, receiverIds }: Trace, { attack }: MixSettings, links: number) {
  const name = ATTACK_PARAMETERS.attack.choices[attack];
  const limit = LIMITS[attack];
  if (senderIds.length * receiverIds.length > limit.pairs) {
    throw new InputError(
      `${name} takes up to ${formatCount(Math.sqrt(limit.pairs))} senders and as many receivers, ` +
        `and this trace has ${formatCount(senderIds.length)} and ` +
        `${formatCount(receiverIds.length)}. Use Red-Blue or SDA.`,
    );
  }
  if (links > limit.links) {
    throw new InputError(
      `${name} takes up to ${formatCount(limit.links)} possible links between inputs and outputs, ` +
        `and this trace has ${formatCount(links)}. Use fewer or smaller rounds.`,
    );
  }
}
