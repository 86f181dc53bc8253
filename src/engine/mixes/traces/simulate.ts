import { InputError } from '../../errors';
import { createRandom, type Random, randomIndex, shuffle, weightedIndex } from '../../random';
import type { MixSettings } from '../mixScenario';
import type { Trace } from '../trace';
import { buildTrace, checkMessageCount, type Round } from './buildTrace';
import { PoolWeights } from './poolWeights';
import { Ranking } from './ranking';

interface Message {
  origin: [round: number, input: number];
  receiver: number;
}

/** Senders S1, S2, … write to their contacts among R1, R2, …; S1's first contact is the target. */
export function simulateTrace(settings: MixSettings): Trace {
  const { users, contacts, roundSize, seed } = settings;
  checkMessageCount(settings.rounds * roundSize);
  if (contacts > users) {
    throw new InputError(`${users} users cannot have ${contacts} contacts each. Add users.`);
  }
  const busy = new Ranking(users - 1, settings.senderSkew);
  const popular = new Ranking(users, settings.receiverSkew);
  const profiles = drawProfiles(settings, popular, createRandom(seed, 'contacts'));
  const straying = createRandom(seed, 'strangers');
  const random = createRandom(seed, 'traffic');
  const pool = new MixPool(settings, createRandom(seed, 'mixing'));
  const rounds = Array.from({ length: settings.rounds }, (_, t): Round => {
    const senders = Array.from({ length: roundSize }, () => 1 + busy.draw(random));
    if (random() < settings.targetShare) senders[randomIndex(random, roundSize)] = 0;
    const arriving = senders.map((sender, input): Message => {
      const { receivers, weights } = profiles[sender];
      const contact = receivers[weightedIndex(random, weights)];
      const receiver = straying() < settings.strangers ? popular.draw(straying) : contact;
      return { origin: [t, input], receiver };
    });
    const { leaving, edges } = pool.fire(t, arriving);
    return {
      senders: senders.map((sender) => `S${sender + 1}`),
      receivers: leaving.map(({ receiver }) => `R${receiver + 1}`),
      truth: leaving.map(({ origin }) => origin),
      edges: settings.mix === 'pool' ? edges : undefined,
    };
  });
  return buildTrace(rounds, `R${profiles[0].receivers[0] + 1}`);
}

function drawProfiles(
  { users, contacts, contactUse }: MixSettings,
  popular: Ranking,
  random: Random,
) {
  return Array.from({ length: users }, () => {
    const count = contactUse === 'uneven' ? 1 + randomIndex(random, contacts) : contacts;
    const receivers = popular.drawDistinct(random, count);
    return {
      receivers,
      weights: receivers.map((_, rank) => (contactUse === 'even' ? 1 : 1 / (rank + 1))),
    };
  });
}

/** Keeps back a random few, but none past its longest stay, and none after the last round. */
class MixPool {
  private held: Message[] = [];
  private readonly weights = new PoolWeights();

  constructor(
    private readonly settings: MixSettings,
    private readonly random: Random,
  ) {}

  fire(t: number, arriving: Message[]) {
    const { mix, poolSize, longestStay, rounds } = this.settings;
    const isDue = (round: number) => t - round >= longestStay;
    const all = [...this.held, ...arriving];
    const due = all.filter(({ origin }) => isDue(origin[0]));
    const free = shuffle(
      all.filter(({ origin }) => !isDue(origin[0])),
      this.random,
    );
    this.held = free.splice(0, mix === 'pool' && t < rounds - 1 ? poolSize : 0);
    const leaving = shuffle([...due, ...free], this.random);
    const flow = { arriving: arriving.length, leaving: leaving.length, held: this.held.length };
    return { leaving, edges: this.weights.edgesInto(t, flow, isDue) };
  }
}
