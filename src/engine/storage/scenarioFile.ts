import * as v from 'valibot';
import { InputError } from '../errors';
import { isObject } from '../files/json';
import type { InputFile } from '../files/unpack';
import { MIX_PARAMETERS } from '../mixes/mixScenario';
import { traceFromJson } from '../mixes/traces/traceJson';
import { filterRule, STRATEGIES, type Strategy } from '../scenario/adversaries';
import type { Scenario } from '../scenario/scenario';
import { openEnvelope, readEnvelopedFile } from './envelope';
import { FOCUS } from './focusJson';
import { oneOf, parts, read, readBy, settingsOf, within } from './schema';
import { SETTINGS_JSON } from './settingsJson';
import { positionsFromJson, topologyFromJson } from './topologyJson';

const NAMED_NETWORK = parts({
  kind: v.picklist(
    ['teaching', 'synthetic', 'catalogue'],
    'teaching, synthetic, catalogue, generated or custom',
  ),
  name: v.string(),
});
const GENERATED_NETWORK = parts({ kind: v.literal('generated'), spec: v.string() });
const CUSTOM_NETWORK = v.pipe(
  parts({
    kind: v.literal('custom'),
    name: v.string(),
    synthetic: v.optional(v.boolean(), false),
    assumptions: v.optional(v.array(v.string())),
    positions: v.unknown(),
    topology: v.unknown(),
  }),
  v.transform((network) => {
    const topology = topologyFromJson(network.topology, 'network.topology');
    const nodes = topology.ids.length;
    const positions = positionsFromJson(network.positions, 'network.positions', nodes);
    return { ...network, topology, positions };
  }),
);

export const NETWORK = v.lazy((given) => {
  const kind = isObject(given) && given.kind;
  if (kind === 'custom') return CUSTOM_NETWORK;
  return kind === 'generated' ? GENERATED_NETWORK : NAMED_NETWORK;
});

const numberThat = (fits: (value: number) => boolean, wanted: string) =>
  v.pipe(v.number(wanted), v.check(fits, wanted));

const by = oneOf(Object.keys(STRATEGIES) as Strategy[]);
const share = numberThat((value) => value >= 0 && value <= 1, 'a number from 0 to 1');
const count = numberThat(
  (value) => Number.isInteger(value) && value >= 0,
  'a whole number of nodes',
);

const FILTER_RULE = v.pipe(
  parts({ by: oneOf(['where']), filter: v.string() }),
  readBy(({ filter }) => filterRule(filter)),
);

const ADVERSARIES = v.lazy((given) => {
  if (isObject(given) && (given.by === 'where' || 'filter' in given)) return FILTER_RULE;
  if (isObject(given)) return 'share' in given ? parts({ by, share }) : parts({ by, count });
  return v.array(v.string(), 'a list of ids or a rule such as {"by": "degree", "count": 2}');
});

const MOST_ADDITIONS = 1000;
const CHANNEL = parts({
  kind: oneOf(['channel']),
  between: v.pipe(
    v.array(v.string()),
    v.check((ids) => ids.length === 2 && ids[0] !== ids[1], 'the ids of two different nodes'),
    v.transform(([a, b]): [string, string] => [a, b]),
  ),
});
const WALLET = parts({ kind: oneOf(['wallet']), host: v.string() });
const ADDITIONS = v.pipe(
  v.array(v.lazy((given) => (isObject(given) && given.kind === 'wallet' ? WALLET : CHANNEL))),
  v.maxLength(MOST_ADDITIONS, `a list of at most ${MOST_ADDITIONS} additions`),
);

const MIX = parts({
  settings: settingsOf(MIX_PARAMETERS),
  trace: v.nullish(
    parts({ name: v.string(), trace: v.pipe(v.unknown(), readBy(traceFromJson)) }),
    null,
  ),
});

/** A new part is an entry here, with a default for the files that lack it, and in toJson.ts. */
export const SCENARIO_PARTS = {
  network: NETWORK,
  additions: v.nullish(ADDITIONS, () => []),
  settings: SETTINGS_JSON,
  adversaries: v.nullish(ADVERSARIES, () => []),
  mix: v.nullish(MIX, {}),
  focus: v.nullish(FOCUS, {}),
};

/** The one way in for a scenario, whether from a file, a link, an autosave or a lesson. */
export function scenarioFromJson(value: unknown): Scenario {
  return read(parts(SCENARIO_PARTS), openEnvelope(value, 'scenario'), 'A scenario');
}

/** Null when the file is something else, such as a topology. */
export async function readScenarioFile(file: InputFile): Promise<Scenario | null> {
  const value = readEnvelopedFile(file);
  if (value?.anonscope === 'scheme') {
    throw new InputError(
      `${file.name} is a rule file. Give it as --scheme-file, beside a network.`,
    );
  }
  return value && within(file.name, () => scenarioFromJson(value));
}
