import { InputError } from '../errors';
import { quoted } from '../files/text';
import { addEdges } from '../graph/edits';
import type { Observation } from '../model/observation';
import { drawTeaching } from '../networks/teaching';
import { FIRST_SCENARIO, type Network, type Scenario } from '../scenario/scenario';
import { expectRecord, expectText, refuse } from '../storage/expect';
import { scenarioFromJson, scenarioToJson } from '../storage/scenarioFile';

const KEYS = [
  'anonscope',
  'version',
  'network',
  'sketch',
  'connect',
  'settings',
  'adversaries',
  'mix',
];

/** What a lesson's first step changes. */
export const BEFORE_FIRST_STEP: Scenario = { ...FIRST_SCENARIO, adversaries: [] };

/** Settings change one by one; any other part is replaced whole, or else stays the same object. */
export function applyChange(before: Scenario, value: unknown): Scenario {
  const { sketch, connect, ...change } = expectRecord(value, 'A change', KEYS);
  const mix = expectRecord(change.mix ?? {}, 'mix');
  const read = scenarioFromJson({
    ...scenarioToJson(BEFORE_FIRST_STEP),
    adversaries: before.adversaries,
    ...change,
    settings: { ...before.settings, ...expectRecord(change.settings ?? {}, 'settings') },
    mix: {
      ...mix,
      settings: { ...before.mix.settings, ...expectRecord(mix.settings ?? {}, 'mix.settings') },
    },
  });
  const kept = change.network === undefined ? before.network : read.network;
  const network = sketch === undefined ? kept : sketchFromJson(sketch);
  return {
    ...read,
    network: connect === undefined ? network : connected(network, expectText(connect, 'connect')),
    mix: 'trace' in mix ? read.mix : { ...read.mix, trace: before.mix.trace },
  };
}

function sketchFromJson(value: unknown): Network {
  const given = expectRecord(value, 'sketch', ['name', 'places', 'walks']);
  const places = expectText(given.places, 'sketch.places');
  const walks = expectText(given.walks, 'sketch.walks').trim();
  const names = places.split(',').map((place) => {
    const [, name] = /^([^\s>-]+)(?: -?\d+(?:\.\d+)?){2}$/.exec(place.trim()) ?? [];
    return name ?? refuse('Each of sketch.places', 'a name, x and y, as in "Ada 0 2"', place);
  });
  const placed = new Set(names);
  const stray = walks.split(/\s+|[->]/).find((name) => !placed.has(name));
  if (stray !== undefined) refuse('Each name in sketch.walks', 'one of sketch.places', stray);
  const mixed = walks.split(/\s+/).find((walk) => walk.includes('-') && walk.includes('>'));
  if (mixed) refuse('Each of sketch.walks', 'all two-way (A-B-C) or all one-way (A>B>C)', mixed);
  const name = expectText(given.name, 'sketch.name');
  return { kind: 'custom', name, ...drawTeaching({ places, walks }) };
}

function connected(network: Network, pairs: string): Network {
  if (network.kind !== 'custom') {
    throw new InputError('"connect" needs a sketch or a custom network to add its edges to.');
  }
  const { topology } = network;
  const edges = pairs
    .trim()
    .split(/\s+/)
    .map((pair) => {
      const ends = pair.split('-').map((id) => topology.ids.indexOf(id));
      if (ends.length === 2 && !ends.includes(-1)) return [ends[0], ends[1]] as const;
      throw new InputError(
        `"connect" must join nodes of the network, as in "Ada-Ben", not ${quoted(pair)}.`,
      );
    });
  return { ...network, topology: addEdges(topology, edges, { twoWay: true }) };
}

/** Reads the nodes in the order passed: [from, adversary], and for Lightning what follows. */
export function observationFrom(nodes: string[], place: string): Observation<string> {
  const [predecessor, first] = nodes;
  if (nodes.length === 2) return { predecessor, first };
  if (nodes.length !== 3 && nodes.length !== 4) {
    refuse(place, 'two to four ids, such as ["Ben", "Ada"]', nodes);
  }
  const [last, successor] = nodes.slice(-2);
  return { predecessor, first, last, successor };
}
