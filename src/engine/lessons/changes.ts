import * as v from 'valibot';
import { InputError } from '../errors';
import { quoted } from '../files/text';
import { addEdges } from '../graph/edits';
import type { Observation } from '../model/observation';
import { drawTeaching } from '../networks/teaching';
import { FIRST_SCENARIO, type Network, type Scenario } from '../scenario/scenario';
import { withoutChances } from '../schemes/registry';
import { openEnvelope } from '../storage/envelope';
import { SCENARIO_PARTS } from '../storage/scenarioFile';
import { anyObject, parts, read, refuse } from '../storage/schema';
import { envelopeOf } from '../storage/toJson';

const SKETCH = parts({ name: v.string(), places: v.string(), walks: v.pipe(v.string(), v.trim()) });

const CHANGE = parts({
  ...SCENARIO_PARTS,
  network: v.optional(SCENARIO_PARTS.network),
  sketch: v.optional(SKETCH),
  connect: v.optional(v.string()),
});

/** What a lesson's first step changes. */
export const BEFORE_FIRST_STEP: Scenario = { ...FIRST_SCENARIO, adversaries: [] };

/** Settings change one by one; any other part is replaced whole, or else stays the same object. */
export function applyChange(before: Scenario, value: unknown): Scenario {
  // A saved scenario can be pasted in whole, whatever its version.
  const pasted = { ...envelopeOf('scenario'), ...read(anyObject, value, 'A change') };
  const given = openEnvelope(pasted, 'scenario');
  const mix = read(anyObject, given.mix ?? {}, 'mix');
  const settings = read(anyObject, given.settings ?? {}, 'settings');
  // A new rule file becomes the scheme, and starts from its own defaults.
  const kept = settings.schemeFile
    ? { ...withoutChances(before.settings), scheme: 'rules' }
    : before.settings;
  const merged = {
    ...given,
    settings: { ...kept, ...settings },
    mix: {
      ...mix,
      settings: { ...before.mix.settings, ...read(anyObject, mix.settings ?? {}, 'mix.settings') },
    },
  };
  const { sketch, connect, network: named, ...all } = read(CHANGE, merged, 'A change');
  const network = sketch ? sketched(sketch) : (named ?? before.network);
  return {
    ...before,
    ...Object.fromEntries(Object.entries(all).filter(([part]) => part in merged)),
    network: connect === undefined ? network : connected(network, connect),
    mix: 'trace' in mix ? all.mix : { ...all.mix, trace: before.mix.trace },
  };
}

function sketched({ name, places, walks }: v.InferOutput<typeof SKETCH>): Network {
  const names = places.split(',').map((place) => {
    const [, name] = /^([^\s>-]+)(?: -?\d+(?:\.\d+)?){2}$/.exec(place.trim()) ?? [];
    return name ?? refuse('Each of sketch.places', 'a name, x and y, as in "Ada 0 2"', place);
  });
  const placed = new Set(names);
  const stray = walks.split(/\s+|[->]/).find((name) => !placed.has(name));
  if (stray !== undefined) refuse('Each name in sketch.walks', 'one of sketch.places', stray);
  const mixed = walks.split(/\s+/).find((walk) => walk.includes('-') && walk.includes('>'));
  if (mixed) refuse('Each of sketch.walks', 'all two-way (A-B-C) or all one-way (A>B>C)', mixed);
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

/**
 * Reads the nodes in the order passed: [from, adversary], and for Lightning what follows. After them
 * may come "phase=NAME" or "timelock=BLOCKS".
 */
export function observationFrom(given: string[], place: string): Observation<string> {
  const [, phase, blocks] = /^(?:phase=(.+)|timelock=(\d+))$/.exec(given.at(-1) ?? '') ?? [];
  const details = { ...(phase && { phase }), ...(blocks && { timelock: Number(blocks) }) };
  const nodes = phase || blocks ? given.slice(0, -1) : given;
  const [predecessor, first] = nodes;
  if (nodes.length === 2) return { predecessor, first, ...details };
  if (nodes.length !== 3 && nodes.length !== 4) {
    refuse(place, 'two to four ids, such as ["Ben", "Ada"]', nodes);
  }
  const [last, successor] = nodes.slice(-2);
  return { predecessor, first, last, successor, ...details };
}
