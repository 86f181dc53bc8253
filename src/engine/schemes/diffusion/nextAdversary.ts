import { sum } from '../../arrays';
import { INBOUND_SECONDS, OUTBOUND_SECONDS } from './flood';
import { components, type Watch } from './watch';

/** Roughly the chance that, once an honest peer is told, someone else gives the flood away first. */
const ESCAPE = 0.4;

/** A flood reaches its whole component, so an adversary anywhere in it sees everything. */
export function reachedWithEach({ peers, adversaries }: Watch, sent: Float64Array) {
  const componentOf = components(peers, new Uint8Array(sent.length));
  const watched = new Set(adversaries.map((node) => componentOf[node]));
  const unseen = new Float64Array(sent.length);
  sent.forEach((weight, node) => {
    if (!watched.has(componentOf[node])) unseen[componentOf[node]] += weight;
  });
  const [total, allUnseen] = [sum(sent), sum(unseen)];
  return sent.map((own, node) =>
    total > own ? 1 - (allUnseen - unseen[componentOf[node]]) / (total - own) : 0,
  );
}

/**
 * Per node, about how often the adversary would hear a transaction from its very sender if that
 * node joined. At each sender the timers of adversaries race those of honest peers, so a new
 * adversary changes only its own peers' races.
 */
export function heardFromSenderWithEach({ peers, isAdversary }: Watch, sent: Float64Array) {
  const { nodeCount, offsets, heads, dialled } = peers;
  const gains = new Float64Array(nodeCount);
  let heard = 0;
  for (let node = 0; node < nodeCount; node++) {
    if (sent[node] === 0) continue;
    // Indexed by `dialled`: inbound peers, then outbound ones.
    const honest = [0, 0];
    const spies = [0, 0];
    for (let arc = offsets[node]; arc < offsets[node + 1]; arc++) {
      (isAdversary[heads[arc]] ? spies : honest)[dialled[arc]]++;
    }
    const now = chanceOfRace(spies[0], spies[1], honest[0], honest[1]);
    const withOneMore = [
      chanceOfRace(spies[0] + 1, spies[1], honest[0] - 1, honest[1]),
      chanceOfRace(spies[0], spies[1] + 1, honest[0], honest[1] - 1),
    ];
    for (let arc = offsets[node]; arc < offsets[node + 1]; arc++) {
      if (!isAdversary[heads[arc]])
        gains[heads[arc]] += sent[node] * (withOneMore[dialled[arc]] - now);
    }
    gains[node] -= sent[node] * now;
    heard += sent[node] * now;
  }
  const total = sum(sent);
  return gains.map((gain, node) => (heard + gain) / (total - sent[node]) || 0);
}

function chanceOfRace(spiesIn: number, spiesOut: number, honestIn: number, honestOut: number) {
  const told = spiesOut / OUTBOUND_SECONDS + (spiesIn > 0 ? 1 / INBOUND_SECONDS : 0);
  // All inbound peers hear at one instant, so none gets ahead of an inbound adversary.
  const escapesInbound = spiesIn > 0 ? 0 : (1 - (1 - ESCAPE) ** honestIn) / INBOUND_SECONDS;
  return told && told / (told + (ESCAPE * honestOut) / OUTBOUND_SECONDS + escapesInbound);
}
