import { isObject } from '../files/json';
import type { InputFile } from '../files/unpack';
import { MIX_PARAMETERS, type MixScenario } from '../mixes/mixScenario';
import { traceFromJson, traceToJson } from '../mixes/traceJson';
import { parseValues } from '../parameters';
import { type Adversaries, isStrategy, STRATEGIES } from '../scenario/adversaries';
import type { Network, Scenario } from '../scenario/scenario';
import { PARAMETERS } from '../schemes/settings';
import { openEnvelope, readEnvelopedFile } from './envelope';
import { expectRecord, expectText, expectTexts, refuse, within } from './expect';
import {
  positionsFromJson,
  shortCoordinate,
  topologyFromJson,
  topologyToJson,
} from './topologyJson';

const VERSION = 1;

/** Every setting is written, so that a later change of default leaves the scenario as it was. */
export function scenarioToJson({ network, settings, adversaries, mix }: Scenario) {
  return {
    anonscope: 'scenario',
    version: VERSION,
    settings,
    adversaries,
    network: networkToJson(network),
    mix: { settings: mix.settings, trace: namedTraceToJson(mix.trace) },
  };
}

export function namedTraceToJson(named: MixScenario['trace']) {
  return named && { name: named.name, trace: traceToJson(named.trace) };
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
    mix: mixFromJson(body.mix ?? {}),
  };
}

/** Null when the file is something else, such as a topology. */
export async function readScenarioFile(file: InputFile): Promise<Scenario | null> {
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
  if (!isObject(value)) {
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

function mixFromJson(value: unknown): MixScenario {
  const mix = expectRecord(value, 'mix', ['settings', 'trace']);
  const given = expectRecord(mix.settings ?? {}, 'mix.settings');
  const settings = within('mix.settings', () => parseValues(MIX_PARAMETERS, given));
  if (mix.trace === undefined || mix.trace === null) return { settings, trace: null };
  const named = expectRecord(mix.trace, 'mix.trace', ['name', 'trace']);
  const name = expectText(named.name, 'mix.trace.name');
  const trace = within('mix.trace.trace', () => traceFromJson(named.trace));
  return { settings, trace: { name, trace } };
}
