import { parseValue, parseValues } from '../parameters';
import { FIRST_SCENARIO } from '../scenario/scenario';
import { openEnvelope } from '../storage/envelope';
import { expectRecord, expectText, refuse } from '../storage/expect';
import { scenarioFromJson, scenarioToJson } from '../storage/scenarioFile';
import { MEASURE, SWEEP_PARAMETERS } from './setup';
import { type Axis, checkSweep, type Sweep } from './sweep';

const VERSION = 1;

export function sweepToJson(sweep: Sweep) {
  return { anonscope: 'sweep', version: VERSION, ...sweep };
}

export function sweepFromJson(value: unknown): Sweep {
  const body = expectRecord(openEnvelope(value, 'sweep', VERSION), 'A sweep', [
    'base',
    'axis',
    'series',
  ]);
  const keys = ['measure', 'network', 'adversaries', 'settings', 'mix', 'extras'];
  const base = expectRecord(body.base, 'base', keys);
  const { settings, adversaries, mix } = scenarioFromJson({
    ...scenarioToJson(FIRST_SCENARIO),
    settings: base.settings,
    adversaries: base.adversaries,
    mix: { settings: base.mix },
  });
  return checkSweep({
    base: {
      measure: parseValue(MEASURE, base.measure),
      network: expectText(base.network, 'base.network'),
      adversaries,
      settings,
      mix: mix.settings,
      extras: parseValues(SWEEP_PARAMETERS, expectRecord(base.extras ?? {}, 'base.extras')),
    },
    axis: axisFromJson(body.axis, 'axis'),
    series: body.series ? axisFromJson(body.series, 'series') : null,
  });
}

function axisFromJson(value: unknown, place: string): Axis {
  const { name, values } = expectRecord(value, place, ['name', 'values']);
  if (!Array.isArray(values)) refuse(`${place}.values`, 'a list', values);
  return { name: expectText(name, `${place}.name`), values };
}
