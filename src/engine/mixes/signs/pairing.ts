import { groups, maxIndex } from 'd3-array';
import { indices, sum } from '../../arrays';
import { outputsTo, type Problem } from '../problem';
import type { Rhythm } from './rhythm';
import { type Candidate, type Ranking, Shortlists } from './shortlists';
import { BEYOND_DOUBT, type Tallies } from './tallies';
import { comeInTwos } from './twos';

/** The sign is looked for among so many receivers, and at most so many of their possible links. */
const SAMPLE = { receivers: 300, links: 3e6 };
/** Shared rounds point to oneself where answers are quick, and mostly to contacts where they are not. */
const SHARED_WEIGHTS = [1.4, 0.25];
/** People's closest contacts are seldom one to one for more than this share of the messages. */
const ONE_TO_ONE = 0.9;
/** A few leads can agree by chance, so this many more are taken to vary by a standard error each. */
const PSEUDO_LEADS = 4;
/** From each sender. See `hintIn`. */
const MESSAGES_PER_ERROR = 15;

/**
 * Finds who is who when names do not say: for each receiver, the sender who is most likely the same
 * person. Empty without answers. Someone who gets an answer may share rounds with their own address,
 * just as with a contact's. But only their own address also gets `SideMail`. Less proof is asked where
 * answers `areExpected`, as a wrong pairing costs some guesses but keeps the prediction honest.
 */
export function pairedByTiming(
  problem: Problem,
  tallies: Tallies,
  rhythm: Rhythm,
  areExpected: boolean,
) {
  const shortlists = new Shortlists(problem, tallies);
  const all = indices(problem.trace.receiverIds.length);
  const pairedBy = (ranking: Ranking) => {
    const [lists] = shortlists.of(all, [ranking]);
    return new Map(oneToOne(lists).map(({ receiver, sender }) => [receiver, sender]));
  };
  const stride = Math.ceil(Math.max(all.length / SAMPLE.receivers, problem.links / SAMPLE.links));
  const sample = all.filter((receiver) => receiver % stride === 0);
  const [byShared, ...byHalf] = shortlists.of(sample, [
    [1, 0, 0],
    ...SHARED_WEIGHTS.flatMap((weight): Ranking[] => [
      [weight, 0, 1],
      [weight, 1, 0],
    ]),
  ]);
  const clarity = SHARED_WEIGHTS.map((_, nth) => clarityOf(byHalf.slice(2 * nth, 2 * nth + 2)));
  const needed = [
    areExpected ? hintIn(problem) : BEYOND_DOUBT,
    // Senders on one timer bring side mail to each other's contacts, but share no rounds with them.
    rhythm.kind === 'daily' ? Infinity : BEYOND_DOUBT,
  ];
  if (clarity.some((own, nth) => own > needed[nth]))
    return pairedBy([SHARED_WEIGHTS[maxIndex(clarity)], Math.SQRT1_2, Math.SQRT1_2]);
  // Answers within the round show in no other, but they bring senders in twos.
  const areAtOnce =
    mutualShare(problem, byShared) > ONE_TO_ONE && comeInTwos(problem, tallies, rhythm);
  return areAtOnce ? pairedBy([1, 0, 0]) : new Map<number, number>();
}

/** In standard errors: about half of what slow answers can show on a trace of this length. */
function hintIn({ sent, observed }: Problem): number {
  return Math.min(BEYOND_DOUBT, Math.max(1, observed / sent.length / MESSAGES_PER_ERROR));
}

/**
 * By how many standard errors each half's side mail bears out the pairs that were chosen without it.
 * Shared hours would too, but as well for the runners-up, so these are the yardstick.
 */
function clarityOf(byHalf: Candidate[][][]): number {
  const byReceiver = new Map<number, number>();
  byHalf.forEach((lists, half) => {
    const chosen = new Set(oneToOne(lists));
    for (const list of lists) {
      const own = list.find((candidate) => chosen.has(candidate));
      if (!own || list.length < 2) continue;
      const others = list.filter((other) => other !== own).map(({ sideMail }) => sideMail[half]);
      const lead = own.sideMail[half] - sum(others) / others.length;
      byReceiver.set(own.receiver, (byReceiver.get(own.receiver) ?? 0) + lead);
    }
  });
  const leads = [...byReceiver.values()];
  const squares = sum(leads.map((lead) => lead ** 2)) - sum(leads) ** 2 / leads.length;
  return sum(leads) / Math.sqrt(squares + PSEUDO_LEADS) || 0;
}

/** The share of these receivers' messages that is due to pairs who are each other's first choice. */
function mutualShare({ inbox, sent }: Problem, lists: Candidate[][]): number {
  const firstChoices = new Set(lists.flatMap((list) => list.slice(0, 1)));
  const mutual = groups(ranked(lists.flat()), ({ sender }) => sender)
    .map(([, [best]]) => best)
    .filter((best) => firstChoices.has(best));
  const mailOf = (pairs: Candidate[]) =>
    sum(pairs.map(({ receiver }) => outputsTo(inbox, receiver).length));
  const written = sum(mutual.map(({ sender }) => sent[sender]));
  return Math.min(written, mailOf(mutual)) / mailOf([...firstChoices]);
}

/** From the highest score down, each candidate whose sender and receiver are both still free. */
function oneToOne(lists: Candidate[][]): Candidate[] {
  const [senders, receivers] = [new Set<number>(), new Set<number>()];
  return ranked(lists.flat()).filter(({ sender, receiver }) => {
    if (senders.has(sender) || receivers.has(receiver)) return false;
    senders.add(sender);
    receivers.add(receiver);
    return true;
  });
}

function ranked(candidates: Candidate[]): Candidate[] {
  return candidates.sort((a, b) => b.score - a.score);
}
