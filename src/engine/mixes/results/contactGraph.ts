import { type Topology, TopologyBuilder } from '../../graph/topology';
import type { Contacts } from '../disclosure';
import type { Trace } from '../trace';

/** From a sender's node to a receiver's. A true contact that was missed has probability 0. */
export interface Tie {
  from: number;
  to: number;
  probability: number;
  isTrue: boolean;
}

export interface ContactGraph {
  /** Someone who sends and receives is two nodes: an id is `s` or `r`, and then the name. */
  topology: Topology;
  isSender: Uint8Array;
  /** Even those with no inferred contact. */
  hasEveryone: boolean;
  /** The Red receiver's node, or -1. */
  red: number;
  ties: Tie[];
  /** Over all contacts, drawn or not. The last two are 0 without the truth. */
  inferred: number;
  right: number;
  missed: number;
}

interface ContactQuestion {
  contacts: Contacts;
  rounds: number;
  red: number;
  /** Red-Blue has no view on the other receivers. */
  isRedOnly: boolean;
}

const MOST_TIES = 6000;
const FEW_PEOPLE = 24;

/** The contacts that are more likely than not, marked against those really used so far. */
export function contactGraphOf(trace: Trace, question: ContactQuestion): ContactGraph {
  const { senderIds, receiverIds } = trace;
  const { contacts, red } = question;
  const builder = new TopologyBuilder();
  const senderNode = (s: number) => builder.node(`s${senderIds[s]}`, senderIds[s]);
  const receiverNode = (r: number) => builder.node(`r${receiverIds[r]}`, receiverIds[r]);
  const hasEveryone = Math.max(senderIds.length, receiverIds.length) <= FEW_PEOPLE;
  if (hasEveryone) {
    for (const sender of senderIds.keys()) senderNode(sender);
    for (const receiver of receiverIds.keys()) receiverNode(receiver);
  }
  const redNode = red < 0 ? -1 : receiverNode(red);

  const unfound = truePairsOf(trace, question);
  const ties: Tie[] = [];
  let [inferred, right] = [0, 0];
  contacts.probability.forEach((probability, pair) => {
    if (probability <= 0.5) return;
    const [sender, receiver] = [contacts.sender[pair], contacts.receiver[pair]];
    const isTrue = unfound.delete(sender * receiverIds.length + receiver);
    inferred++;
    if (isTrue) right++;
    if (ties.length >= MOST_TIES && receiver !== red) return;
    const tie = { from: senderNode(sender), to: receiverNode(receiver), probability, isTrue };
    builder.edge(tie.from, tie.to);
    ties.push(tie);
  });
  // Only between people who are drawn anyway, so that the picture gives nothing away.
  for (const pair of unfound) {
    const [sender, receiver] = [Math.floor(pair / receiverIds.length), pair % receiverIds.length];
    if (!hasEveryone && receiver !== red) continue;
    const from = builder.find(`s${senderIds[sender]}`);
    if (from === undefined) continue;
    ties.push({ from, to: receiverNode(receiver), probability: 0, isTrue: true });
  }
  const { topology } = builder.build();
  const isSender = Uint8Array.from(topology.ids, (id) => (id[0] === 's' ? 1 : 0));
  const missed = unfound.size;
  return { topology, isSender, hasEveryone, red: redNode, ties, inferred, right, missed };
}

function truePairsOf(trace: Trace, { rounds, red, isRedOnly }: ContactQuestion): Set<number> {
  const pairs = new Set<number>();
  trace.truth?.subarray(0, trace.outputStart[rounds]).forEach((input, output) => {
    const receiver = trace.receiver[output];
    if (isRedOnly && receiver !== red) return;
    pairs.add(trace.sender[input] * trace.receiverIds.length + receiver);
  });
  return pairs;
}
