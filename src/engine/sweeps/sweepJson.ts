import * as v from 'valibot';
import { InputError } from '../errors';
import { isObject } from '../files/json';
import type { MixScenario } from '../mixes/mixScenario';
import { parseValue } from '../parameters';
import { type CustomNetwork, FIRST_SCENARIO, type Network } from '../scenario/scenario';
import { openEnvelope } from '../storage/envelope';
import { NETWORK, scenarioFromJson } from '../storage/scenarioFile';
import { parts, read, readBy, settingsOf } from '../storage/schema';
import { envelopeOf, networkToJson, scenarioToJson } from '../storage/toJson';
import { MEASURE, MEASURE_OPTIONS } from './measurement';
import { MEASURES } from './measures';
import { missingNetwork } from './networks';
import { type Axis, axesOf, checkSweep, type Sweep, variesNetwork } from './sweep';
import type { Value } from './variables';

/** A network or a trace of the user's. A stored sweep holds it whole, or only says where it is kept. */
export type OwnFile = CustomNetwork | NonNullable<MixScenario['trace']>;

const isOwn = (value: Value): value is CustomNetwork =>
  typeof value === 'object' && value.kind === 'custom';

export function ownFilesOf(sweep: Sweep): OwnFile[] {
  const { network, mix } = sweep.scenario;
  const networks = [network, ...axesOf(sweep).flatMap(({ values }) => values)].filter(isOwn);
  return [...new Set([...networks, ...(mix.trace ? [mix.trace] : [])])];
}

/** The same sweep, without those of the scenario's files that none of its results depend on. */
export function withoutIdleFiles(sweep: Sweep): Sweep {
  const { network, mix } = sweep.scenario;
  const isOfMix = MEASURES[sweep.measure].of === 'mix';
  const isIdle = isOwn(network) && (isOfMix || variesNetwork(sweep));
  const scenario = {
    ...sweep.scenario,
    network: isIdle ? FIRST_SCENARIO.network : network,
    mix: isOfMix ? mix : { ...mix, trace: null },
  };
  return { ...sweep, scenario };
}

/** With `keyOf`, the user's files are left out, and their keys are written in their place. */
export function sweepToJson(sweep: Sweep, keyOf?: (file: OwnFile) => string) {
  const { scenario, measure, options, axis, series } = sweep;
  const { network, mix } = scenario;
  const keyed = (file: OwnFile | null) =>
    keyOf && file ? { key: keyOf(file), name: file.name } : undefined;
  const kept = { network: keyed(isOwn(network) ? network : null), trace: keyed(mix.trace) };
  const valueToJson = (value: Value) =>
    typeof value === 'object' ? (isOwn(value) && keyed(value)) || networkToJson(value) : value;
  const axisToJson = ({ name, values }: Axis) => ({ name, values: values.map(valueToJson) });
  return {
    ...envelopeOf('sweep'),
    measure,
    options,
    axis: axisToJson(axis),
    series: series && axisToJson(series),
    ...((kept.network || kept.trace) && { kept }),
    scenario: scenarioToJson({
      ...scenario,
      network: kept.network ? FIRST_SCENARIO.network : network,
      mix: kept.trace ? { ...mix, trace: null } : mix,
    }),
  };
}

const KEPT = parts({ key: v.string(), name: v.string() });
type Kept = v.InferOutput<typeof KEPT>;

const VALUE = v.lazy((given) => {
  if (isObject(given)) return 'key' in given ? KEPT : NETWORK;
  return v.union([v.string(), v.number()], 'a number, text or a network');
});
const AXIS = parts({ name: v.string(), values: v.array(VALUE) });

const SWEEP = parts({
  scenario: v.pipe(v.unknown(), readBy(scenarioFromJson)),
  kept: v.nullish(parts({ network: v.optional(KEPT), trace: v.optional(KEPT) }), {}),
  measure: v.pipe(
    v.nullish(v.unknown(), MEASURE.default),
    readBy((given) => parseValue(MEASURE, given)),
  ),
  // A stored sweep that does not say which figure leads keeps the one that it had.
  options: settingsOf({
    ...MEASURE_OPTIONS,
    lead: { ...MEASURE_OPTIONS.lead, default: 'auto' as const },
  }),
  axis: AXIS,
  series: v.nullish(AXIS, null),
});

/** `find` gives the file that is kept under a key, if this device has it. */
export async function sweepFromJson(
  json: unknown,
  find: (key: string) => Promise<OwnFile | undefined> = async () => undefined,
): Promise<Sweep> {
  const { kept, scenario, axis, series, ...rest } = read(
    SWEEP,
    openEnvelope(json, 'sweep'),
    'A sweep',
  );
  const notHere = (name: string) => `${name} is not on this device. Open the file again.`;
  const networkAt = async ({ key, name }: Kept): Promise<Network> => {
    const file = await find(key);
    return file && 'topology' in file ? file : missingNetwork(name, notHere(name));
  };
  const filled = async ({ name, values }: typeof axis): Promise<Axis> => ({
    name,
    values: await Promise.all(
      values.map((value) =>
        typeof value === 'object' && 'key' in value ? networkAt(value) : value,
      ),
    ),
  });
  if (kept.network) scenario.network = await networkAt(kept.network);
  if (kept.trace) {
    const file = await find(kept.trace.key);
    if (file && 'trace' in file) scenario.mix.trace = file;
    else if (MEASURES[rest.measure].of === 'mix') throw new InputError(notHere(kept.trace.name));
  }
  return checkSweep({
    ...rest,
    scenario,
    axis: await filled(axis),
    series: series && (await filled(series)),
  });
}
