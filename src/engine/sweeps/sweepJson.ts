import * as v from 'valibot';
import { MIX_PARAMETERS } from '../mixes/mixScenario';
import { parseValue } from '../parameters';
import { envelopeOf, openEnvelope } from '../storage/envelope';
import { SCENARIO_PARTS } from '../storage/scenarioFile';
import { parts, read, readBy, settingsOf } from '../storage/schema';
import { MEASURE, SWEEP_PARAMETERS } from './setup';
import { checkSweep, type Sweep } from './sweep';

const AXIS = parts({ name: v.string(), values: v.array(v.any()) });

const SWEEP = parts({
  base: parts({
    measure: v.pipe(
      v.unknown(),
      readBy((given) => parseValue(MEASURE, given)),
    ),
    network: v.string(),
    adversaries: SCENARIO_PARTS.adversaries,
    settings: SCENARIO_PARTS.settings,
    mix: settingsOf(MIX_PARAMETERS),
    extras: settingsOf(SWEEP_PARAMETERS),
  }),
  axis: AXIS,
  series: v.nullish(AXIS, null),
});

export function sweepToJson(sweep: Sweep) {
  return { ...envelopeOf('sweep'), ...sweep };
}

export function sweepFromJson(value: unknown): Sweep {
  return checkSweep(read(SWEEP, openEnvelope(value, 'sweep'), 'A sweep'));
}
