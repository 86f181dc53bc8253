// Traffic made without the engine's simulator so that it checks the attacks afresh.
import { randomGamma } from 'd3-random';
import type { Round } from '../../src/engine/mixes/traces/buildTrace';

export interface Traffic {
  users: number;
  /** `truth` is the input of each output. */
  rounds: { senders: number[]; receivers: number[]; truth: number[] }[];
}

export type Random = () => number;
/** Gives a sender's weight for each receiver. */
type Habit = (sender: number, popularity: number[], random: Random) => number[];

/** How active a person is in a round, as a sender and as a stranger who is written to. */
type Hours = (person: number, round: number) => number;

export interface Kind {
  users?: number;
  roundSize?: number;
  rounds: number;
  /** Zipf exponents. */
  senders?: number;
  receivers?: number;
  strangers?: number;
  habit: Habit;
  hours?: Hours;
  /** Everyone takes new habits after so many rounds. */
  redrawnAfter?: number;
  /** The chance that a message is answered in the next round. */
  replies?: number;
  /** That it is answered at once, within its round. */
  quickReplies?: number;
  /** That it is followed in the next round by another, to the same receiver. */
  followUps?: number;
  /** Answers and follow-ups come so many rounds later, in place of one. */
  delay?: number;
  /** The chance that a message is followed by such a one at once. */
  bursts?: number;
  /** Nobody sends twice in a round. */
  once?: boolean;
  /** People write in twos: the chance that someone's partner sends the next message. */
  partners?: number;
}

const zipf = (length: number, power: number) => Array.from({ length }, (_, i) => (i + 1) ** -power);

export function pick(weights: number[], random: Random): number {
  let left = random() * weights.reduce((a, b) => a + b);
  const index = weights.findIndex((weight) => {
    left -= weight;
    return left < 0;
  });
  return Math.max(0, index);
}

export function shuffled<T>(items: T[], random: Random): T[] {
  const placed = items.map((item) => ({ item, place: random() }));
  return placed.sort((a, b) => a.place - b.place).map(({ item }) => item);
}

export const noContacts: Habit = (_, popularity) => popularity;

/** So many contacts, drawn by popularity without repeats, and used by Zipf's law. */
export function contacts(count: number, use = 0): Habit {
  return (_, popularity, random) => {
    const left = [...popularity];
    const profile = popularity.map(() => 0);
    for (const weight of zipf(count, use)) {
      const contact = pick(left, random);
      left[contact] = 0;
      profile[contact] = weight;
    }
    return profile;
  };
}

export function dirichlet(concentration: number): Habit {
  return (_, popularity, random) => {
    const total = popularity.reduce((a, b) => a + b);
    return popularity.map((weight) =>
      randomGamma.source(random)((concentration * weight) / total)(),
    );
  };
}

/** People write only within their own circle. */
export function circles(size: number, habit: Habit): Habit {
  const circleOf = (person: number) => Math.floor(person / size);
  return (sender, popularity, random) =>
    habit(
      sender,
      popularity.map((weight, r) => (circleOf(r) === circleOf(sender) ? weight : 0)),
      random,
    );
}

/** This share of everyone's messages goes to themselves, as cover loops do. */
export function withLoops(share: number, habit: Habit): Habit {
  return (sender, popularity, random) => {
    const profile = habit(sender, popularity, random);
    const own = (profile.reduce((a, b) => a + b) * share) / (1 - share);
    return profile.map((weight, receiver) => (receiver === sender ? weight + own : weight));
  };
}

/** Senders take these habits in turn. */
export function blend(...habits: Habit[]): Habit {
  return (sender, popularity, random) => habits[sender % habits.length](sender, popularity, random);
}

/** The first sender has one habit, and all the rest another. */
export function firstApart(first: Habit, rest: Habit): Habit {
  return (sender, popularity, random) => (sender === 0 ? first : rest)(sender, popularity, random);
}

/** The sender of rank i has `most` / i contacts, and at least one. */
export function fewerByRank(most: number): Habit {
  return (sender, popularity, random) =>
    contacts(Math.ceil(most / (sender + 1)))(sender, popularity, random);
}

/** Everyone waxes and wanes at a pace of their own, over so many rounds or more. */
export function drift(shortest: number): Hours {
  return (person, round) =>
    Math.exp(1.4 * Math.sin(person ** 2 + (2 * Math.PI * round) / (shortest + 3 * person)));
}

/** People fall into so many shifts, which take turns. Off duty they are a twentieth as active. */
export function shifts(count: number, length: number): Hours {
  return (person, round) => (person % count === Math.floor(round / length) % count ? 1 : 0.05);
}

/** One person joins every so many rounds, and the longest-standing of those present leaves. */
export function turnover(present: number, every: number): Hours {
  return (person, round) => Number(person >= round / every && person < round / every + present);
}

/** A threshold mix's rounds. */
export function generate(kind: Kind, random: Random): Traffic {
  const { users = 100, roundSize = 10, strangers = 0, hours = () => 1 } = kind;
  const { replies = 0, quickReplies = 0, followUps = 0, bursts = 0, partners = 0 } = kind;
  const happens = (chance: number) => chance > 0 && random() < chance;
  const activity = zipf(users, kind.senders ?? 0);
  const popularity = zipf(users, kind.receivers ?? 0);
  let profiles: number[][] = [];
  const due: { from: number; to: number }[][] = [];
  const rounds = Array.from({ length: kind.rounds }, (_, round) => {
    if (round % (kind.redrawnAfter ?? kind.rounds) === 0)
      profiles = activity.map((_, sender) => kind.habit(sender, popularity, random));
    const [active, popular] = [activity, popularity].map((weights) =>
      weights.map((weight, person) => weight * hours(person, round)),
    );
    const carried = due[round] ?? [];
    const senders: number[] = [];
    const follows = Array.from({ length: roundSize }, (_, input) => {
      const isBurst = input > carried.length && happens(bursts);
      if (isBurst) senders.push(senders[input - 1]);
      else if (input % 2 === 1 && happens(partners)) senders.push(senders[input - 1] ^ 1);
      else senders.push(carried[input]?.from ?? pick(active, random));
      if (kind.once) active[senders[input]] = 0;
      return isBurst;
    });
    let receiver = 0;
    const outputs = senders
      .map((sender, input) => {
        if (input > 0 && input >= carried.length && happens(quickReplies)) {
          [senders[input], receiver] = [receiver, senders[input - 1]];
        } else if (!follows[input]) {
          receiver =
            carried[input]?.to ?? pick(random() < strangers ? popular : profiles[sender], random);
        }
        return { input, receiver, place: random() };
      })
      .sort((a, b) => a.place - b.place);
    due[round + (kind.delay ?? 1)] = outputs.flatMap(({ input, receiver }) => {
      if (happens(replies)) return { from: receiver, to: senders[input] };
      return happens(followUps) ? { from: senders[input], to: receiver } : [];
    });
    return {
      senders,
      receivers: outputs.map((o) => o.receiver),
      truth: outputs.map((o) => o.input),
    };
  });
  return { users, rounds };
}

/**
 * The rounds of a trace file, with their truth. A person has one name on both sides. The share
 * `late` of the messages leaves a round after it came.
 */
export function observe({ rounds }: Traffic, late: number, random: Random): Round[] {
  const observed = rounds.map(({ senders }, t) => {
    const edges: Round['edges'] = [[t, null, null, t === rounds.length - 1 ? 1 : 1 - late]];
    if (t > 0) edges.push([t - 1, null, null, late]);
    return {
      senders: senders.map(String),
      receivers: [] as string[],
      truth: [] as [number, number][],
      edges: late > 0 ? edges : undefined,
    };
  });
  rounds.forEach(({ receivers, truth }, t) => {
    receivers.forEach((receiver, output) => {
      const round = (random() < late && observed[t + 1]) || observed[t];
      round.receivers.push(String(receiver));
      round.truth.push([t, truth[output]]);
    });
  });
  return observed;
}

/** The same rounds, with receivers whose names do not say which sender they are. */
export function withUnrelatedNames(rounds: Round[]): Round[] {
  const boxOf = (name: string) => `box ${1000 + Number(name)}`;
  return rounds.map((round) => ({ ...round, receivers: round.receivers.map(boxOf) }));
}

const LONGEST_STAY = 4;

interface Held {
  origin: [round: number, input: number];
  receiver: number;
}

/** The same through a pool that keeps back so many random messages each round. */
export function observePool({ rounds }: Traffic, size: number, random: Random): Round[] {
  let held: Held[] = [];
  return rounds.map(({ senders, receivers, truth }, t) => {
    const isLast = t === rounds.length - 1;
    const arriving = receivers.map((receiver, k) => ({ origin: [t, truth[k]], receiver }) as Held);
    const inside = shuffled([...held, ...arriving], random);
    held = inside.filter(({ origin }) => !isLast && t - origin[0] < LONGEST_STAY).slice(0, size);
    const leaving = shuffled(inside, random).filter((message) => !held.includes(message));
    const staying = size / (size + senders.length);
    const edges: Round['edges'] = [];
    for (let stay = 0; stay <= Math.min(t, LONGEST_STAY); stay++) {
      const mustLeave = isLast || stay === LONGEST_STAY;
      edges.push([t - stay, null, null, staying ** stay * (mustLeave ? 1 : 1 - staying)]);
    }
    return {
      senders: senders.map(String),
      receivers: leaving.map(({ receiver }) => String(receiver)),
      truth: leaving.map(({ origin }) => origin),
      edges,
    };
  });
}
