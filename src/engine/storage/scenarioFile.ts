import { DEFAULT_MIX } from '../mixes/mixScenario';
import { type Adversaries, isStrategy, STRATEGIES } from '../scenario/adversaries';
import { parseValues } from '../scenario/parameters';
import type { Network, Scenario } from '../scenario/scenario';
import { PARAMETERS } from '../scenario/settings';
import { openEnvelope, readEnvelopedFile } from './envelope';
import { expectRecord, expectText, expectTexts, isRecord, refuse, within } from './expect';
import {
  positionsFromJson,
  shortCoordinate,
  topologyFromJson,
  topologyToJson,
} from './topologyJson';

const VERSION = 1;

/** Every setting is written, so that a later change of default leaves the scenario as it was. */
export function scenarioToJson({ network, settings, adversaries }: Scenario) {
  return {
    anonscope: 'scenario',
    version: VERSION,
    settings,
    adversaries,
    network: networkToJson(network),
  };
}

function networkToJson(network: Network) {
  if (network.kind === 'generated') return { kind: network.kind, spec: network.spec };
  if (network.kind !== 'custom') return { kind: network.kind, name: network.name };
  return {
    kind: network.kind,
    name: network.name,
    synthetic: network.synthetic ?? false,
    positions: network.positions && Array.from(network.positions, shortCoordinate),
    topology: topologyToJson(network.topology),
  };
}

/** The one way in for a scenario, whether from a file, a link, an autosave or a lesson. */
export function scenarioFromJson(value: unknown): Scenario {
  const body = openEnvelope(value, 'scenario', VERSION);
  expectRecord(body, 'A scenario', ['network', 'settings', 'adversaries', 'mix']);
  const settings = expectRecord(body.settings ?? {}, 'settings');
  return {
    network: networkFromJson(body.network),
    settings: within('settings', () => parseValues(PARAMETERS, settings)),
    adversaries: adversariesFromJson(body.adversaries ?? []),
    mix: DEFAULT_MIX,
  };
}

/** Null when the file is something else, such as a topology. */
export async function readScenarioFile(file: {
  name: string;
  bytes: Uint8Array;
}): Promise<Scenario | null> {
  const value = readEnvelopedFile(file);
  return value && within(file.name, () => scenarioFromJson(value));
}

function networkFromJson(value: unknown): Network {
  const { kind } = expectRecord(value, 'network');
  if (kind === 'generated') {
    const { spec } = expectRecord(value, 'network', ['kind', 'spec']);
    return { kind, spec: expectText(spec, 'network.spec') };
  }
  if (kind === 'teaching' || kind === 'synthetic' || kind === 'catalogue') {
    const { name } = expectRecord(value, 'network', ['kind', 'name']);
    return { kind, name: expectText(name, 'network.name') };
  }
  if (kind !== 'custom') {
    refuse('network.kind', 'teaching, synthetic, catalogue, generated or custom', kind);
  }
  const keys = ['kind', 'name', 'synthetic', 'positions', 'topology'];
  const { name, synthetic = false, ...drawing } = expectRecord(value, 'network', keys);
  if (typeof synthetic !== 'boolean') refuse('network.synthetic', 'true or false', synthetic);
  const topology = topologyFromJson(drawing.topology, 'network.topology');
  return {
    kind,
    name: expectText(name, 'network.name'),
    synthetic,
    topology,
    positions: positionsFromJson(drawing.positions, 'network.positions', topology.ids.length),
  };
}

function adversariesFromJson(value: unknown): Adversaries {
  if (Array.isArray(value)) return expectTexts(value, 'adversaries');
  if (!isRecord(value)) {
    refuse('adversaries', 'a list of ids or a rule such as {"by": "degree", "count": 2}', value);
  }
  const size = 'share' in value ? 'share' : 'count';
  const { by, count, share } = expectRecord(value, 'adversaries', ['by', size]);
  if (typeof by !== 'string' || !isStrategy(by)) {
    refuse('adversaries.by', `one of ${Object.keys(STRATEGIES).join(', ')}`, by);
  }
  if (size === 'share') {
    if (typeof share === 'number' && share >= 0 && share <= 1) return { by, share };
    refuse('adversaries.share', 'a number from 0 to 1', share);
  }
  if (typeof count === 'number' && Number.isInteger(count) && count >= 0) return { by, count };
  refuse('adversaries.count', 'a whole number of nodes', count);
}
