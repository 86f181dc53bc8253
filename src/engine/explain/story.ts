import { posteriorOf, type RankedObservation, type Suspect } from '../analysis/observations';
import { soughtRole } from '../analysis/settingsInUse';
import { sum } from '../arrays';
import { counted, formatBits, formatShare } from '../format';
import type { Beat, Tag, Trail } from '../model/explanation';
import type { Observation } from '../model/observation';
import { mapObservation } from '../model/observation';
import type { Transaction } from '../model/view';
import { type Random, randomIndex } from '../random';
import { schemeOf } from '../schemes/registry';
import { entropyBitsOf } from './entropy';
import type { Stop } from './itinerary';
import type { Subject } from './subject';

/** All that is drawn and said at one moment, from one point of view. */
export interface Shot<Node = string> {
  text: string;
  trails: Trail<Node>[];
  tags: Tag<Node>[];
  move?: [from: Node, to: Node];
  coin?: Beat['coin'];
}

export interface Frame {
  happened: Shot;
  /** Made from the observation alone. */
  seen: Shot;
  /** Whether the adversary learns something at this moment. */
  isNews: boolean;
}

export interface Story {
  sought: string;
  path: string[];
  /** Only for a payment whose two ends were chosen. */
  itinerary?: Stop[];
  /** The last frame is the conclusion. */
  frames: Frame[];
  /** Null when no adversary saw the transaction. */
  finding: {
    observation: RankedObservation<string>;
    suspects: Suspect<string>[];
    /** The likeliest suspect. A tie is settled by lot. */
    bestGuess: string;
    isTied: boolean;
  } | null;
}

const TIE = 1e-9;

export function tellStory(subject: Subject, transaction: Transaction, random: Random): Story {
  const { graph, view, settings } = subject;
  const { observation, sought, path } = transaction;
  const idOf = (node: number) => graph.ids[node];
  const suspects = observation ? posteriorOf(view, observation) : [];
  const chances = suspects.map(({ probability }) => probability);
  const entropy = entropyBitsOf(chances, settings.entropy);
  const leaders = suspects.filter(({ probability }) => probability >= chances[0] * (1 - TIE));

  const moments = momentsOf(subject, transaction);
  const { happened, seen } = moments[moments.length - 1];
  const [truth, belief] = conclusionOf(subject, sought, suspects, leaders, entropy);
  const still = ({ trails, tags }: Shot<number>, text: string) => ({
    text,
    trails,
    tags: tags.filter(({ kind }) => kind !== 'coin' && kind !== 'alarm'),
  });
  moments.push({ happened: still(happened, truth), seen: still(seen, belief), isNews: false });

  return {
    sought: idOf(sought),
    path: path.map(idOf),
    frames: moments.map((moment) => ({
      happened: named(moment.happened, idOf),
      seen: named(moment.seen, idOf),
      isNews: moment.isNews,
    })),
    finding:
      observation && suspects.length > 0
        ? {
            observation: {
              ...mapObservation(observation, idOf),
              probability: sum(view.jointWeights(observation)) / sum(view.sent),
              entropy,
              suspects: suspects.length,
            },
            suspects: suspects.map(({ node, probability }) => ({ node: idOf(node), probability })),
            bestGuess: idOf(leaders[randomIndex(random, leaders.length)].node),
            isTied: leaders.length > 1,
          }
        : null,
  };
}

function momentsOf(subject: Subject, transaction: Transaction) {
  const { path, sought, observation } = transaction;
  const endTag = (node: number, caption: string): Tag => ({
    node,
    kind: node === sought ? 'sought' : 'plain',
    caption,
  });
  const ends = [endTag(path[0], 'sender')];
  if (schemeOf(subject.settings).capabilities.sourceRouted)
    ends.push(endTag(path[path.length - 1], 'recipient'));

  const beats = subject.explanation.beats(transaction);
  let travelled: Trail[] = [];
  let known: Pick<Shot<number>, 'trails' | 'tags'> = { trails: [], tags: [] };
  return beats.map(({ trails = [], tags = [], reveals, ...beat }) => {
    const news = observation && reveals ? sighting(subject, observation, reveals) : null;
    travelled = travelled.concat(trails);
    known = {
      trails: known.trails.concat(news?.trails ?? []),
      tags: known.tags.concat(news?.tags ?? []),
    };
    const alarm: Tag[] = news ? [{ node: news.witness, kind: 'alarm' }] : [];
    const quiet =
      known.trails.length > 0
        ? 'This step adds nothing to the observation.'
        : unseenWords(subject.settings).soFar;
    const happened: Shot<number> = {
      ...beat,
      trails: [...travelled, ...known.trails.filter(({ kind }) => kind === 'observed')],
      tags: [...ends, ...tags, ...alarm],
    };
    const seen: Shot<number> = {
      text: news?.text ?? quiet,
      trails: known.trails,
      tags: [...known.tags, ...alarm],
      move: news?.move,
    };
    return { happened, seen, isNews: news !== null };
  });
}

function sighting(
  { nameOf, noun }: Subject,
  { predecessor, first, last = first, successor = first, timelock, phase }: Observation,
  part: NonNullable<Beat['reveals']>,
): Shot<number> & { witness: number } {
  if (part === 'link') {
    return {
      text: `Adversary ${nameOf(last)} recognises the ${noun} that ${nameOf(first)} saw.`,
      witness: last,
      trails: [{ nodes: [first, last], kind: 'linked' }],
      tags: [],
    };
  }
  const isEntry = part === 'entry';
  const left = timelock === undefined ? '' : `, with a timelock of ${counted(timelock, 'block')}`;
  const arrival = phase === undefined ? '' : `, in phase ${phase}`;
  const move: [number, number] = isEntry ? [predecessor, first] : [last, successor];
  return {
    text: isEntry
      ? `Adversary ${nameOf(first)} gets a ${noun} from ${nameOf(predecessor)}${arrival}.`
      : `${nameOf(last)} passes it on to ${nameOf(successor)}${left}.`,
    witness: isEntry ? first : last,
    move,
    trails: [{ nodes: move, kind: 'observed' }],
    tags: [
      isEntry
        ? { node: predecessor, kind: 'plain', caption: 'predecessor' }
        : { node: successor, kind: 'plain', caption: 'successor' },
    ],
  };
}

/** The last words: with the truth, and as the adversary would put it. */
function conclusionOf(
  { nameOf, settings }: Subject,
  sought: number,
  suspects: Suspect[],
  leaders: Suspect[],
  entropyBits: number,
): [truth: string, belief: string] {
  const role = soughtRole(settings);
  if (suspects.length === 0) return unseenWords(settings).atTheEnd;
  const [{ node, probability }] = leaders;
  const own = suspects.find((suspect) => suspect.node === sought)?.probability ?? 0;
  if (suspects.length === 1 && node === sought) {
    const text = `Only ${nameOf(node)} fits what the adversary saw. The ${role} is named outright: 0 bits.`;
    return [text, text];
  }
  const doubt = `The adversary has ${counted(suspects.length, 'suspect')}: ${formatBits(entropyBits)}.`;
  const lead =
    leaders.length === 1
      ? `${nameOf(node)} is the likeliest, at ${formatShare(probability)}.`
      : `${leaders.length} share the lead, at ${formatShare(probability)} each.`;
  return [
    `${doubt} It gives the real ${role}, ${nameOf(sought)}, ${formatShare(own)}.`,
    `${doubt} ${lead}`,
  ];
}

function named(
  { trails, tags, move, ...rest }: Shot<number>,
  idOf: (node: number) => string,
): Shot {
  return {
    ...rest,
    trails: trails.map((trail) => ({ ...trail, nodes: trail.nodes.map(idOf) })),
    tags: tags.map((tag) => ({ ...tag, node: idOf(tag.node) })),
    move: move && [idOf(move[0]), idOf(move[1])],
  };
}

/** A missed stem is not the end of it, since its broadcast can still be heard. */
function unseenWords(settings: Subject['settings']): { soFar: string; atTheEnd: [string, string] } {
  return schemeOf(settings).capabilities.stems
    ? {
        soFar: 'The adversary has not seen the stem.',
        atTheEnd: [
          'No adversary was on the stem, so there is no observation of it. Only the broadcast is left to hear.',
          'The adversary missed the stem, and has only the broadcast to go on.',
        ],
      }
    : {
        soFar: 'The adversary has seen nothing.',
        atTheEnd: [
          'No adversary saw it, so there is no observation and no posterior.',
          'With no observation, the adversary has nothing to go on.',
        ],
      };
}
