// Traffic that is written in continuous time, and then cut into rounds whatever it holds.
import { randomExponential, randomInt, randomLogNormal } from 'd3-random';
import { contacts, pick, type Random, shuffled, type Traffic } from './traffic';

export interface Mail {
  users?: number;
  roundSize?: number;
  rounds: number;
  /** The chance that a message is answered, and the median wait, in new messages from anyone. */
  answers?: { chance: number; wait: number };
  /** So many people only answer, and get no answer back. The others write mostly to one of them. */
  agents?: number;
  /** The share of new messages that are posts to one of six lists, each of 5 to 24 members. */
  posts?: number;
}

const LISTS = 6;
const STRANGERS = 0.1;
const TO_OWN_AGENT = 0.8;

/** People are busy and popular by a log-normal law, and have 2 to 16 ranked contacts. */
export function generateMail(mail: Mail, random: Random): Traffic {
  const { users = 100, roundSize = 10, rounds, answers, posts = 0, agents = 0 } = mail;
  const between = (least: number, most: number) => randomInt.source(random)(least, most + 1)();
  const people = Array.from({ length: users }, (_, person) => person);
  const standing = people.map(randomLogNormal.source(random)(0, 1));
  const profiles = people.map((sender) => {
    const others = standing.map((weight, person) => (person === sender ? 0 : weight));
    return contacts(between(2, 16), 1)(sender, others, random);
  });
  const lists = Array.from({ length: LISTS }, () =>
    shuffled(people, random).slice(0, between(5, 24)),
  );

  const receiverOf = (from: number) => {
    if (agents === 0) return pick(random() < STRANGERS ? standing : profiles[from], random);
    return random() < TO_OWN_AGENT ? from % agents : between(0, agents - 1);
  };

  const messages: { time: number; from: number; to: number }[] = [];
  const pause = randomExponential.source(random)(1);
  const slowness = randomLogNormal.source(random)(0, 1.5);
  // More than is needed, so that the last round is not made of late answers alone.
  for (let now = 0; messages.length < 1.3 * rounds * roundSize; now += pause()) {
    if (random() < posts) {
      const [from, ...readers] = shuffled(lists[between(0, LISTS - 1)], random);
      for (const to of readers) messages.push({ time: now, from, to });
      continue;
    }
    const from = agents > 0 ? between(agents, users - 1) : pick(standing, random);
    let message = { time: now, from, to: receiverOf(from) };
    messages.push(message);
    while (answers && random() < answers.chance) {
      const time = message.time + answers.wait * slowness();
      message = { time, from: message.to, to: message.from };
      messages.push(message);
      if (agents > 0) break;
    }
  }
  messages.sort((a, b) => a.time - b.time);
  return {
    users,
    rounds: Array.from({ length: rounds }, (_, t) => {
      const batch = shuffled(messages.slice(t * roundSize, (t + 1) * roundSize), random);
      const truth = shuffled([...batch.keys()], random);
      return {
        senders: batch.map(({ from }) => from),
        receivers: truth.map((input) => batch[input].to),
        truth,
      };
    }),
  };
}
