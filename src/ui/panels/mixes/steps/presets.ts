import {
  DEFAULT_MIX,
  type MixScenario,
  type MixSettings,
  PAPER_MIX,
  SIMULATION_PARAMETERS,
} from '../../../../engine/mixes/mixScenario';

interface Preset {
  value: string;
  label: string;
  summary: string;
  /** Only the simulation's settings, so that the attack stays as it was chosen. */
  traffic: Partial<MixSettings>;
}

const NAMES = Object.keys(SIMULATION_PARAMETERS) as (keyof MixSettings)[];

function trafficOf(settings: MixSettings): Preset['traffic'] {
  return Object.fromEntries(NAMES.map((name) => [name, settings[name]]));
}

export const PRESETS: Preset[] = [
  {
    value: 'small',
    label: 'Small',
    summary: 'Simulated, and easy to follow by eye.',
    traffic: trafficOf(DEFAULT_MIX.settings),
  },
  {
    value: 'pool',
    label: 'Pool',
    summary: 'Simulated, with some messages held back.',
    traffic: trafficOf({ ...DEFAULT_MIX.settings, mix: 'pool', rounds: 120 }),
  },
  {
    value: 'paper',
    label: 'Paper',
    summary: 'Simulated, as in the Vida paper.',
    traffic: trafficOf(PAPER_MIX),
  },
  {
    value: 'uneven',
    label: 'Uneven',
    summary: 'Simulated, with favourite contacts.',
    traffic: trafficOf({ ...PAPER_MIX, contacts: 10, contactUse: 'uneven' }),
  },
];

export function presetOf({ settings, trace }: MixScenario): Preset | undefined {
  if (trace) return undefined;
  return PRESETS.find(({ traffic }) => NAMES.every((name) => traffic[name] === settings[name]));
}
