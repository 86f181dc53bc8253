import * as v from 'valibot';
import { LINKED_PARAMETERS } from '../questions/linked';
import { MAX_PAYEES } from '../questions/payees';
import { type Focus, VIEWS } from '../scenario/focus';
import { oneOf, parts, settingsOf } from './schema';
import { SETTINGS_JSON } from './settingsJson';

const figure = v.nullable(v.number());
const BOX = v.object({
  ...{ min: v.number(), q1: v.number(), median: v.number(), q3: v.number(), max: v.number() },
  ...{ mean: v.number(), whiskerLow: v.number(), whiskerHigh: v.number() },
});

/** Figures that only some results have are kept as they are. */
const OVERALL = { bestGuess: v.number(), entropyBits: v.number() };

const RESULT = v.looseObject({
  adversaries: v.array(v.string()),
  absent: v.array(v.string()),
  ...{ nodes: v.number(), arcs: v.number(), honest: v.number() },
  ...{ ceilingBits: v.number(), placements: v.number() },
  transactions: v.number(),
  intercepted: v.number(),
  identified: figure,
  bestGuess: figure,
  entropy: v.nullable(BOX),
  overall: v.nullish(v.looseObject({ ...OVERALL, margins: v.optional(v.object(OVERALL)) })),
  histogram: v.object({ barBits: v.number(), shares: v.array(v.number()) }),
});

const PIN = parts({
  network: v.string(),
  fingerprint: v.string(),
  additions: v.optional(v.array(v.string()), () => []),
  conditions: v.optional(v.array(v.string()), () => []),
  settings: SETTINGS_JSON,
  result: RESULT,
});

export const FOCUS = parts({
  view: v.optional(oneOf(Object.keys(VIEWS) as Focus['view'][]), 'everyone'),
  myNode: v.nullish(parts({ id: v.string(), name: v.string() }), null),
  pays: v.optional(
    v.pipe(v.array(v.string()), v.maxLength(MAX_PAYEES, `a list of at most ${MAX_PAYEES} ids`)),
    () => [],
  ),
  linked: settingsOf(LINKED_PARAMETERS),
  linksMyNode: v.optional(v.boolean(), false),
  pin: v.nullish(PIN, null),
});
