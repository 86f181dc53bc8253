import { InputError } from '../errors';
import { formatCount } from '../format';
import { nodesInShare } from '../graph/nodesInShare';
import {
  type Drawing,
  MAX_EDGES,
  MAX_NODES,
  type Positions,
  refuseOverLimit,
  TopologyBuilder,
} from '../graph/topology';
import { type NumberParameter, numberParameter, parseValue } from '../parameters';
import { createRandom, type Random, randomIndex } from '../random';
import { type Connect, everyPair, kOut, preferential, uniformPairs } from './randomGraphs';
import { circle, lattice } from './shapes';

export interface Generator {
  title: string;
  description: string;
  /** How a spec is written; a part in brackets may be left out. */
  usage: string;
  /** A spec small enough for a thumbnail. */
  sample: string;
  /** In the order of a spec. */
  parameters: Record<string, NumberParameter<never>>;
  seeded: boolean;
  size(values: number[]): { nodes: number; edges: number };
  wire(values: number[], builder: TopologyBuilder, random: Random): void;
  positions?(values: number[]): Positions;
}

function count(label: string, help: string, initial: number, min: number, max = MAX_NODES) {
  return numberParameter({ label, help, default: initial, min, max, whole: true });
}

const nodeCount = (initial: number, min = 2) => count('Nodes', 'How many nodes.', initial, min);

const MEAN_DEGREE = numberParameter({
  label: 'Mean degree',
  help: 'How many neighbours a node has on average.',
  default: 5,
  min: 0.1,
  max: MAX_NODES,
});

const OUT_DEGREE = count('Out-degree', 'How many distinct others each node picks.', 8, 1);

const edgesForDegree = (nodes: number, degree: number) => Math.round((nodes * degree) / 2);

function twoWay(builder: TopologyBuilder): Connect {
  return (source, target) => builder.edge(source, target, { twoWay: true });
}

const MEAN_FEE_MSAT = 1000;

export const GENERATORS = {
  ring: {
    title: 'Ring',
    description: "Each node joins the next. Dandelion's line.",
    usage: 'ring:N',
    sample: 'ring:10',
    parameters: { nodes: nodeCount(100, 3) },
    seeded: false,
    size: ([nodes]) => ({ nodes, edges: nodes }),
    wire([nodes], builder) {
      const connect = twoWay(builder);
      for (let node = 0; node < nodes; node++) connect(node, (node + 1) % nodes);
    },
    positions: ([nodes]) => circle(nodes),
  },
  'k-out': {
    title: 'k-out',
    description: 'Each node dials a few others, as Bitcoin peers do.',
    usage: 'k-out:N:K',
    sample: 'k-out:10:2',
    parameters: {
      nodes: nodeCount(1000),
      degree: OUT_DEGREE,
    },
    seeded: true,
    size: ([nodes, k]) => ({ nodes, edges: nodes * k }),
    wire: ([nodes, k], builder, random) =>
      kOut(nodes, k, random, (source, target) => builder.edge(source, target)),
  },
  p2p: {
    title: 'Peer-to-peer',
    description: 'As k-out, but only some nodes accept connections.',
    usage: 'p2p:N:K:SHARE',
    sample: 'p2p:12:2:0.3',
    parameters: {
      nodes: nodeCount(1000),
      degree: OUT_DEGREE,
      listening: numberParameter({
        label: 'Listening share',
        help: 'The share of nodes that accept connections.',
        default: 0.2,
        min: 0.0001,
        max: 1,
        unit: 'share',
      }),
    },
    seeded: true,
    size: ([nodes, k]) => ({ nodes, edges: nodes * k }),
    wire: ([nodes, k, share], builder, random) =>
      kOut(nodes, k, random, (from, to) => builder.edge(from, to), nodesInShare(share, nodes)),
  },
  random: {
    title: 'Random',
    description: 'Every pair is equally likely to be joined.',
    usage: 'random:N:D',
    sample: 'random:11:4',
    parameters: { nodes: nodeCount(200), degree: MEAN_DEGREE },
    seeded: true,
    size: ([nodes, degree]) => ({ nodes, edges: edgesForDegree(nodes, degree) }),
    wire: ([nodes, degree], builder, random) =>
      uniformPairs(nodes, edgesForDegree(nodes, degree), random, twoWay(builder)),
  },
  'scale-free': {
    title: 'Scale-free',
    description: 'Newcomers prefer the well connected, so hubs grow.',
    usage: 'scale-free:N:M',
    sample: 'scale-free:18:1',
    parameters: {
      nodes: nodeCount(300),
      degree: count('Links per node', 'How many edges each newcomer brings.', 2, 1),
    },
    seeded: true,
    size: ([nodes, links]) => ({ nodes, edges: links * (nodes - links) }),
    wire: ([nodes, links], builder, random) => preferential(nodes, links, random, twoWay(builder)),
  },
  balanced: {
    title: 'Balanced',
    description: 'Lightning without hubs: random channels and fees.',
    usage: 'balanced:N:D',
    sample: 'balanced:14:4',
    parameters: { nodes: nodeCount(1000), degree: MEAN_DEGREE },
    seeded: true,
    size: ([nodes, degree]) => ({ nodes, edges: edgesForDegree(nodes, degree) }),
    wire: ([nodes, degree], builder, random) =>
      uniformPairs(nodes, edgesForDegree(nodes, degree), random, (source, target) => {
        const baseFeeMsat = 1 + randomIndex(random, 2 * MEAN_FEE_MSAT - 1);
        builder.edge(source, target, { twoWay: true, baseFeeMsat });
      }),
  },
  grid: {
    title: 'Grid',
    description: 'Rows and columns, with many tied routes.',
    usage: 'grid:W[:H]',
    sample: 'grid:4',
    parameters: {
      width: count('Width', 'Nodes in a row.', 10, 2),
      height: count('Height', 'Nodes in a column. Left out, the grid is square.', 8, 1),
    },
    seeded: false,
    size: ([width, height]) => ({
      nodes: width * height,
      edges: 2 * width * height - width - height,
    }),
    wire([width, height], builder) {
      const connect = twoWay(builder);
      for (let node = 0; node < width * height; node++) {
        if ((node + 1) % width > 0) connect(node, node + 1);
        if (node + width < width * height) connect(node, node + width);
      }
    },
    positions: ([width, height]) => lattice(width, height),
  },
  complete: {
    title: 'Complete',
    description: 'Everyone joins everyone.',
    usage: 'complete:N',
    sample: 'complete:6',
    parameters: { nodes: nodeCount(12) },
    seeded: false,
    size: ([nodes]) => ({ nodes, edges: (nodes * (nodes - 1)) / 2 }),
    wire: ([nodes], builder) => everyPair(nodes, twoWay(builder)),
    positions: ([nodes]) => circle(nodes),
  },
  star: {
    title: 'Star',
    description: 'One hub; everyone else is a leaf.',
    usage: 'star:N',
    sample: 'star:11',
    parameters: { nodes: nodeCount(20) },
    seeded: false,
    size: ([nodes]) => ({ nodes, edges: nodes - 1 }),
    wire([nodes], builder) {
      const connect = twoWay(builder);
      for (let node = 1; node < nodes; node++) connect(0, node);
    },
    positions: ([nodes]) => Float32Array.from([0, 0, ...circle(nodes - 1)]),
  },
} satisfies Record<string, Generator>;

export type GeneratorName = keyof typeof GENERATORS;

export interface Spec {
  name: GeneratorName;
  /** One for each of the generator's parameters, in order. */
  values: number[];
}

function isGenerator(word: string): word is GeneratorName {
  return Object.hasOwn(GENERATORS, word);
}

function partsOf(text: string): string[] {
  return text.split(':').map((part) => part.trim().toLowerCase());
}

/** Reads a spec such as k-out:1000:8, and refuses one that is impossible or beyond the limits. */
export function parseSpec(text: string): Spec {
  const [name, ...given] = partsOf(text);
  if (!isGenerator(name)) {
    const usages = Object.values(GENERATORS).map(({ usage }) => usage);
    throw new InputError(`There is no generator "${name}". Use one of ${usages.join(', ')}.`);
  }
  if (name === 'grid' && given.length === 1) given.push(given[0]);
  const { parameters, usage, size }: Generator = GENERATORS[name];
  const described = Object.values(parameters);
  if (given.length !== described.length) {
    const example = formatSpec(defaultSpec(name));
    throw new InputError(`"${text}" must be written ${usage}, as in ${example}.`);
  }
  const values = described.map((parameter, i) =>
    // In a spec, as formatSpec writes it, a share of 1 is the whole.
    parseValue(parameter, given[i] === '1' ? 1 : given[i]),
  );
  const { nodes, edges } = size(values);
  if (parameters.degree && values[1] > nodes - 1) {
    throw new InputError(
      `${parameters.degree.label} can be at most ${formatCount(nodes - 1)} with ${formatCount(nodes)} nodes, not ${values[1]}.`,
    );
  }
  if (parameters.listening && nodesInShare(values[2], nodes) <= values[1]) {
    throw new InputError(
      `To dial ${values[1]} others, more than ${values[1]} nodes must listen. Raise the listening share.`,
    );
  }
  refuseOverLimit(nodes, MAX_NODES, 'nodes');
  refuseOverLimit(edges, MAX_EDGES, 'edges');
  return { name, values };
}

export function formatSpec({ name, values }: Spec): string {
  return [name, ...values].join(':');
}

export function usesSeed(text: string): boolean {
  const [name] = partsOf(text);
  return isGenerator(name) && GENERATORS[name].seeded;
}

export function defaultSpec(name: GeneratorName): Spec {
  const { parameters }: Generator = GENERATORS[name];
  return { name, values: Object.values(parameters).map((parameter) => parameter.default) };
}

/** Nodes are called 0, 1, 2 and so on. `spec` comes from parseSpec. */
export function generate(spec: Spec, seed: number): Drawing {
  const { size, wire, positions }: Generator = GENERATORS[spec.name];
  const builder = new TopologyBuilder();
  const { nodes } = size(spec.values);
  for (let node = 0; node < nodes; node++) builder.node(String(node));
  wire(spec.values, builder, createRandom(seed, 'network'));
  return { topology: builder.build().topology, positions: positions?.(spec.values) ?? null };
}
