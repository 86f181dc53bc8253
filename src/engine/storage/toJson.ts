// The writers are apart from the readers. The page must write at once as it closes, but it reads in
// a worker, and so need not load any schema.
import { EDGE_FIELDS, type Topology } from '../graph/topology';
import type { MixScenario } from '../mixes/mixScenario';
import { traceToJson } from '../mixes/traces/traceToJson';
import { DEFAULT_FOCUS } from '../scenario/focus';
import type { Network, Scenario } from '../scenario/scenario';
import { MIGRATIONS } from './migrations';

/** The two parts that every document starts with. */
export function envelopeOf(kind: keyof typeof MIGRATIONS) {
  return { anonscope: kind, version: MIGRATIONS[kind].length + 1 };
}

/** Every setting is written, so that a later change of default leaves the scenario as it was. */
export function scenarioToJson(scenario: Scenario) {
  const { network, additions, settings, adversaries, mix, focus } = scenario;
  return {
    ...envelopeOf('scenario'),
    settings,
    adversaries,
    network: networkToJson(network),
    ...(additions.length > 0 && { additions }),
    mix: { settings: mix.settings, trace: namedTraceToJson(mix.trace) },
    ...(JSON.stringify(focus) !== JSON.stringify(DEFAULT_FOCUS) && { focus }),
  };
}

export function namedTraceToJson(named: MixScenario['trace']) {
  return named && { name: named.name, trace: traceToJson(named.trace) };
}

export function networkToJson(network: Network) {
  if (network.kind === 'generated') return { kind: network.kind, spec: network.spec };
  if (network.kind !== 'custom') return { kind: network.kind, name: network.name };
  return {
    kind: network.kind,
    name: network.name,
    synthetic: network.synthetic ?? false,
    ...(network.assumptions?.length ? { assumptions: network.assumptions } : {}),
    positions: network.positions && Array.from(network.positions, shortCoordinate),
    topology: topologyToJson(network.topology),
  };
}

/** The stored shape of a topology. An autosave passes its own `write`, to keep the typed arrays. */
export function topologyToJson(
  topology: Topology,
  write: (column: Float64Array | Int32Array | Uint8Array) => unknown = columnToJson,
) {
  const fields = EDGE_FIELDS.flatMap((field) => {
    const column = topology.fields[field];
    return column ? [[field, write(column)]] : [];
  });
  return {
    ids: topology.ids,
    labels: topology.labels,
    attributes: Array.from(topology.attributes, ([name, column]) => ({
      name,
      values: write(column),
    })),
    ...(topology.texts && {
      texts: Array.from(topology.texts, ([name, values]) => ({ name, values })),
    }),
    source: write(topology.source),
    target: write(topology.target),
    twoWay: write(topology.twoWay),
    disabled: write(topology.disabled),
    fields: Object.fromEntries(fields),
  };
}

/** Enough significant digits for any 32-bit float. */
const FLOAT32_DIGITS = 9;

/** The shortest decimal that reads back as the same 32-bit float. */
function shortCoordinate(value: number): number {
  for (let digits = 6; digits < FLOAT32_DIGITS; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return short;
  }
  return Number(value.toPrecision(FLOAT32_DIGITS));
}

/** JSON has no NaN or infinity, so they are written as null and as text. */
function columnToJson(
  column: Float64Array | Float32Array | Int32Array | Uint8Array,
): (number | string | null)[] {
  return Array.from(column, (value) => {
    if (Number.isFinite(value)) return value;
    return Number.isNaN(value) ? null : String(value);
  });
}
