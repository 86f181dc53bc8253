import { InputError } from '../errors';
import { type Drawing, TopologyBuilder } from '../graph/topology';
import type { Adversaries } from '../scenario/adversaries';
import type { SchemeName } from '../schemes/settings';
import { circle } from './shapes';

export interface TeachingNetwork {
  name: string;
  title: string;
  description: string;
  /** The scheme and adversaries that make its point. */
  scheme: SchemeName;
  adversaries: Adversaries;
  /** "Name x y" for each node, separated by commas. */
  places: string;
  /** Walks separated by spaces: A-B-C is two-way, A>B>C one-way. */
  walks: string;
}

const NAMES = 'Ada Ben Cleo Dev Eli Fay Gus Hana Ivo Jon Kai Lea'.split(' ');

function inCircle(count: number): string {
  const positions = circle(count);
  return NAMES.slice(0, count)
    .map((name, node) => `${name} ${positions[2 * node]} ${positions[2 * node + 1]}`)
    .join(',');
}

function allPairs(names: string[]): string {
  return names.flatMap((name, i) => names.slice(i + 1).map((next) => `${name}-${next}`)).join(' ');
}

export const TEACHING_NETWORKS: TeachingNetwork[] = [
  {
    name: 'towns',
    title: 'Four towns',
    description: 'Hubs, bridges and leaves: the Lightning Network in miniature.',
    scheme: 'lightning',
    adversaries: { by: 'degree', count: 2 },
    places: `Ada 3 75, Ben 22 71, Cleo 17 91, Dev 37 87, Eli 51 71, Fay 2 53, Gus 20 47,
      Hana 27 26, Ivo 51 27, Jon 8 28, Kai 60 49, Lea 15 9, Max 34 6, Mia 40 49, Noor 70 71,
      Omar 80 49, Pia 98 71, Quin 91 90, Raj 100 46, Sol 93 25, Tom 69 27, Uma 60 9, Vic 86 6,
      Wen 109 13, Yara 116 63, Zoe 111 86`,
    walks: `Ada-Ben-Cleo-Dev-Ben-Mia-Eli-Noor-Omar Fay-Gus-Mia-Kai-Omar-Raj
      Mia-Hana-Lea-Max-Hana-Jon Mia-Ivo-Uma-Tom-Ivo Tom-Omar-Sol-Vic Sol-Wen
      Omar-Pia-Quin-Zoe-Pia-Yara`,
  },
  {
    name: 'hub',
    title: 'One hub',
    description: 'The hub sees every payment, and names every sender.',
    scheme: 'lightning',
    adversaries: ['Mia'],
    places: `${inCircle(8)}, Mia 0 0`,
    walks: 'Ada-Mia-Ben Cleo-Mia-Dev Eli-Mia-Fay Gus-Mia-Hana',
  },
  {
    name: 'square',
    title: 'A tie',
    description: 'Two routes cost the same, so each carries half.',
    scheme: 'lightning',
    adversaries: ['Cleo'],
    places: 'Ada 0 2, Ben 2 2, Cleo 4 4, Dev 4 0, Eli 6 2, Fay 8 2',
    walks: 'Ada-Ben-Cleo-Eli-Fay Ben-Dev-Eli',
  },
  {
    name: 'pincer',
    title: 'Two on one route',
    description: 'Two adversaries link what goes in to what comes out.',
    scheme: 'lightning',
    adversaries: ['Dev', 'Gus'],
    places: `Ada 0 5, Ben 0 1, Cleo 2 3, Dev 4 3, Eli 6 3, Fay 6 6, Gus 8 3, Hana 10 3,
      Ivo 12 5, Jon 12 1, Kai 4 0, Lea 8 0`,
    walks: 'Ada-Cleo-Dev-Eli-Gus-Hana-Ivo Ben-Cleo Eli-Fay Hana-Jon Dev-Kai Gus-Lea',
  },
  {
    name: 'circle',
    title: 'A Dandelion ring',
    description: 'The closer behind an adversary, the more suspect.',
    scheme: 'dandelion',
    adversaries: ['Ada', 'Eli'],
    places: inCircle(12),
    walks: [...NAMES, NAMES[0]].join('>'),
  },
  {
    name: 'mesh',
    title: 'A Dandelion++ mesh',
    description: 'Two successors each: paths merge, and suspects multiply.',
    scheme: 'dandelion++',
    adversaries: ['Ada'],
    places: `Ada 0 100, Ben 95 31, Cleo 59 -81, Dev -59 -81, Eli -95 31,
      Fay 26 36, Gus 43 -14, Hana 0 -45, Ivo -43 -14, Jon -26 36`,
    walks: `Ada>Ben>Cleo>Dev>Eli>Ada Fay>Gus>Hana>Ivo>Jon>Fay
      Ada>Jon>Eli>Ivo>Dev>Hana>Cleo>Gus>Ben>Fay>Ada`,
  },
  {
    name: 'crowd',
    title: 'A crowd',
    description: 'Anyone can relay for anyone: only the last hop stands out.',
    scheme: 'crowds',
    adversaries: ['Ada', 'Eli'],
    places: inCircle(9),
    walks: allPairs(NAMES.slice(0, 9)),
  },
];

export function teachingNetwork(name: string): TeachingNetwork {
  const network = TEACHING_NETWORKS.find((candidate) => candidate.name === name);
  if (network) return network;
  throw new InputError(`There is no teaching network called "${name}". Pick another network.`);
}

export function drawTeaching({
  places,
  walks,
}: Pick<TeachingNetwork, 'places' | 'walks'>): Drawing {
  const builder = new TopologyBuilder();
  for (const place of places.split(',')) {
    const [name, x, y] = place.trim().split(' ');
    builder.place(builder.node(name), Number(x), Number(y));
  }
  for (const walk of walks.split(/\s+/)) {
    const nodes = walk.split(/[->]/).map((name) => builder.node(name));
    for (let step = 1; step < nodes.length; step++) {
      builder.edge(nodes[step - 1], nodes[step], { twoWay: walk.includes('-') });
    }
  }
  return builder.build();
}
