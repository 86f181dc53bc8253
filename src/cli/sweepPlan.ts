import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { InputError } from '../engine/errors';
import { resolveNodes } from '../engine/graph/nodeNames';
import { flagName, parseValue } from '../engine/parameters';
import type { Network } from '../engine/scenario/scenario';
import { PARAMETERS } from '../engine/schemes/settings';
import { fileNetworkName, nameOfNetwork, networkNamed } from '../engine/sweeps/networkNames';
import { PRESETS } from '../engine/sweeps/presets';
import type { Preset } from '../engine/sweeps/presets/preset';
import {
  DEFAULT_SETUP,
  type Measure,
  SETUP_TABLES,
  type Setup,
  SWEEP_PARAMETERS,
} from '../engine/sweeps/setup';
import {
  type Axis,
  areRivals,
  axesOf,
  cellsOf,
  checkSweep,
  type Sweep,
} from '../engine/sweeps/sweep';
import { parseValueList } from '../engine/sweeps/values';
import { allVariables, type Value, variableNamed, withValues } from '../engine/sweeps/variables';
import { networkByName } from '../library/networks';
import { givenValues } from '../library/options';
import { applyOptions, warnOfIdleOptions } from '../library/scenario';
import { withHost } from '../library/workers';
import { type Host, loadNetwork } from '../workers/jobs/loadNetwork';
import type { SweepControl } from '../workers/jobs/sweepRun';
import { IN_TERMINAL } from './output';
import { NO_NETWORK, type ScenarioFlags, scenarioFrom } from './scenarioOptions';

export interface SweepOptions extends ScenarioFlags {
  list?: boolean;
  figure?: string;
  vary?: string;
  series?: string;
  measure?: Measure;
  csv?: boolean;
  svg?: string;
  force?: boolean;
}

const { seed: _seed, prior: _prior, ...MIX_ONLY } = SETUP_TABLES.mix;

/** The flags beyond those of a scenario. A mix takes --seed and --prior from those. */
export const SWEEP_FLAGS = { ...SWEEP_PARAMETERS, ...MIX_ONLY };

/** The sweeps that the flags ask for, and how to load the networks that they name. */
export async function planSweeps(paths: string[], options: SweepOptions) {
  const held: Held = new Map();
  const presets = options.figure === undefined ? [null] : presetsNamed(options.figure);
  const own = await ownScenario(paths, options, held);
  const plans = presets.map((preset) => ({ preset, sweep: sweepFrom(preset, own, options, held) }));
  const runs = plans.flatMap(({ sweep }) => cellsOf(sweep)).map(({ setup }) => setup);
  if (runs.every(({ measure }) => measure === 'entropy'))
    warnOfIdleOptions({ ...options, ...IN_TERMINAL }, runs);
  const opener =
    (host: Host): SweepControl['open'] =>
    async (name, seed, control) => {
      const network = networkNamed(name) ?? (await held.get(name)?.());
      if (!network) throw new InputError(`"${name}" is not a network or a file.`);
      return loadNetwork(host, network, seed, control);
    };
  return { plans, opener };
}

type Held = Map<string, () => Promise<Network>>;

/** 7 is 7a and 7b. */
function presetsNamed(given: string): Preset[] {
  const wanted = given.toLowerCase();
  const found = PRESETS.filter(({ name }) =>
    [name, name.replace(/(?<=\d)[ab]$/, '')].includes(wanted),
  );
  if (found.length > 0) return found;
  const names = PRESETS.map(({ name }) => name).join(', ');
  throw new InputError(`There is no figure "${given}". Use one of ${names}.`);
}

/** What the files and network flags say, if there are any. */
async function ownScenario(paths: string[], options: SweepOptions, held: Held) {
  const [adversaries, ...more] = options.adversaries ?? [];
  if (more.length > 0) {
    throw new InputError(
      'Give --adversaries once. To vary them: --vary adversaries=degree:1%,random:1%.',
    );
  }
  if (paths.length === 0 && !options.generate && !options.network) return null;
  const scenario = applyOptions(
    await scenarioFrom(paths, options),
    givenValues(PARAMETERS, options),
  );
  const { network, settings } = scenario;
  const name =
    network.kind === 'custom' ? fileNetworkName(0, network.name) : nameOfNetwork(network);
  held.set(name, async () => network);
  if (!Array.isArray(adversaries)) return { ...scenario, network: name, ids: null };
  const { topology } = await withHost((host) => loadNetwork(host, network, settings.seed));
  return { ...scenario, network: name, ids: resolveNodes(topology, adversaries) };
}

function sweepFrom(
  preset: Preset | null,
  own: Awaited<ReturnType<typeof ownScenario>>,
  options: SweepOptions,
  held: Held,
): Sweep {
  let base: Setup = preset?.sweep.base ?? DEFAULT_SETUP;
  if (own && !preset) base = { ...base, settings: own.settings, adversaries: own.adversaries };
  base = {
    ...base,
    measure: options.measure ?? base.measure,
    network: own?.network ?? base.network,
    adversaries: own?.ids ?? options.adversaries?.[0] ?? base.adversaries,
  };
  const flagged: Record<string, Value> = {
    ...givenValues(PARAMETERS, options),
    ...givenValues(SWEEP_FLAGS, options),
  };
  const names = allVariables(base).map(({ name }) => name);
  const stray = Object.keys(flagged).find((name) => !names.includes(name));
  if (stray) {
    throw new InputError(`--${flagName(stray)} does not apply to --measure ${base.measure}.`);
  }
  for (const [name, value] of Object.entries(flagged)) {
    // --prior was checked as a scenario's, and means something else to a mix.
    flagged[name] = parseValue(variableNamed(base, name).parameter, value, `--${flagName(name)}`);
  }
  base = withValues(base, flagged);

  const read = (text: string, flag: string) => readAxis(base, text, flag, held, options.directed);
  const axis = options.vary ? read(options.vary, '--vary') : preset?.sweep.axis;
  if (!axis) {
    throw new InputError('Say what to sweep: --vary pf=0.1..0.9:0.2, or --figure 7. See --list.');
  }
  // A preset's series gives way to a flag or an axis that sets the same thing.
  const kept = preset?.sweep.series ?? null;
  const isOverruled = kept && (kept.name in flagged || areRivals(kept.name, axis.name));
  const asked = options.series && options.series !== 'none' && read(options.series, '--series');
  const series = asked || (options.series || isOverruled ? null : kept);
  const sweep = checkSweep({ base, axis, series });

  const variesNetwork = axesOf(sweep).some(({ name }) => name === 'network');
  if (!preset && !own && !variesNetwork && base.measure !== 'disclosure') {
    throw new InputError(NO_NETWORK);
  }
  const clash = axesOf(sweep).find(({ name }) => name in flagged || (name === 'network' && own));
  if (clash) {
    const name = flagName(clash.name);
    throw new InputError(`${name} is varied, so it cannot be set too. Use --vary ${name}=VALUES.`);
  }
  return sweep;
}

function readAxis(base: Setup, text: string, flag: string, held: Held, directed?: boolean): Axis {
  const [, name, list] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (!name) throw new InputError(`${flag} takes name=values, as in pf=0.5,0.9, not "${text}".`);
  const variable = variableNamed(base, name.trim());
  const values = parseValueList(variable, list);
  if (variable.name !== 'network') return { name: variable.name, values };
  return {
    name: variable.name,
    values: values.map((value) => holdNetwork(String(value), held, directed)),
  };
}

/** A file, or several joined by +, is read when its turn comes. */
function holdNetwork(given: string, held: Held, directed?: boolean): string {
  const paths = existsSync(given) ? [given] : given.split('+');
  if (!paths.every((path) => existsSync(path))) {
    if (!given.includes(':') && /[./\\]/.test(given)) {
      throw new InputError(`${given} does not exist. Check the path.`);
    }
    const network: Network = given.includes(':')
      ? { kind: 'generated', spec: given }
      : networkByName(given);
    return nameOfNetwork(network);
  }
  const name = fileNetworkName(held.size + 1, basename(paths[0]));
  held.set(name, async () => (await scenarioFrom(paths, { directed })).network);
  return name;
}
