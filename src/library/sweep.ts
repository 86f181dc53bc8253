import { InputError } from '../engine/errors';
import { isObject } from '../engine/files/json';
import {
  ATTACK_PARAMETERS,
  DEFAULT_MIX,
  type MixSettings,
  SIMULATION_PARAMETERS,
  VIEW_PARAMETERS,
} from '../engine/mixes/mixScenario';
import { flagName, parseValue } from '../engine/parameters';
import { chanceName, isChanceName } from '../engine/rules/ruleFile';
import type { Network, Scenario } from '../engine/scenario/scenario';
import { PARAMETERS } from '../engine/schemes/settings';
import { variableNamed, variablesInUse, withValues } from '../engine/sweeps/inputs';
import {
  changeScenario,
  DEFAULT_MEASUREMENT,
  MEASURE,
  MEASURE_OPTIONS,
  type Measurement,
  type MeasureName,
} from '../engine/sweeps/measurement';
import { MEASURES } from '../engine/sweeps/measures';
import { PRESETS, panelsNamed } from '../engine/sweeps/presets';
import type { Preset } from '../engine/sweeps/presets/preset';
import {
  type Axis,
  areRivals,
  axesOf,
  cellsOf,
  checkSweep,
  measurementOf,
  type Sweep,
  variablesOf,
  variesNetwork,
} from '../engine/sweeps/sweep';
import { parseValueList, splitList } from '../engine/sweeps/values';
import type { Value, Variable } from '../engine/sweeps/variables';
import { type Findings, findingsOf } from '../report/sweeps/findings';
import type { sweepRecords } from '../report/sweeps/tables';
import { announce } from '../workers/jobs/foresee';
import { loadNetwork } from '../workers/jobs/loadNetwork';
import { runSweep } from '../workers/jobs/sweep';
import { timeSweeps } from '../workers/jobs/sweepPlan';
import { type SweepControl, type SweepProgress, SweepRun } from '../workers/jobs/sweepRun';
import type { PlannedStage } from '../workers/plan';
import type { Pool } from '../workers/pool/pool';
import { openTrace, type TraceSource } from './disclose';
import { load, networkByName } from './networks';
import { controlOf, givenValues, type OptionTable, warn } from './options';
import {
  applyOptions,
  resolveAdversaries,
  type ScenarioOptions,
  warnOfIdleOptions,
} from './scenario';
import { isCode } from './scheme';
import { withHost, withPool } from './workers';

/** As the flag takes it, such as 'pf=0.1..0.9:0.2'; or one name with its values, as in { pf: [0.5, 0.9] }. */
export type AxisOption = string | Record<string, (string | number | Scenario)[]>;

export interface SweepOptions
  extends ScenarioOptions,
    Partial<Measurement['options']>,
    Partial<Pick<MixSettings, keyof typeof MIX_FLAGS>> {
  /** A preset, such as '7b'. The other options change its settings. */
  figure?: string | number;
  vary?: AxisOption;
  /** 'none' drops a preset's. */
  series?: AxisOption;
  measure?: MeasureName;
  /** Add the figures of each pooled placement. */
  perPlacement?: boolean;
  /** An imported trace, for the measure 'disclosure'. */
  trace?: TraceSource;
  /** Hears of the cells as soon as only their `overall` is still to come. */
  onExact?: (cells: ReturnType<typeof sweepRecords>) => void;
}

// A mix takes its seed and its prior from the scenario's flags of those names.
const { seed: _seed, prior: _prior, ...ATTACK_FLAGS } = ATTACK_PARAMETERS;
const MIX_FLAGS = {
  ...SIMULATION_PARAMETERS,
  ...ATTACK_FLAGS,
  observedRounds: VIEW_PARAMETERS.observedRounds,
};
const SWEEP_FLAGS = { ...MEASURE_OPTIONS, ...MIX_FLAGS };

export const SWEEP_OPTIONS = {
  parameters: { measure: MEASURE, ...SWEEP_FLAGS },
  switches: { perPlacement: 'with --csv, a row for each placement; with --json, their figures' },
  others: ['figure', 'vary', 'series', 'trace', 'onExact'],
} satisfies OptionTable;

export interface Plan {
  preset: Preset | null;
  sweep: Sweep;
  /** The likely times of this panel and the others, where there are several. */
  stages?: PlannedStage[];
}

/** Turns an item of a list of networks into the network. */
type FindNetwork = (name: string) => Network | Promise<Network>;

export const specOrName = (name: string): Network =>
  name.includes(':') ? { kind: 'generated', spec: name } : networkByName(name);

/** The sweeps that the options ask for: one, or one for each panel of a figure. */
export async function planSweeps(
  own: Scenario | null,
  options: SweepOptions,
  findNetwork: FindNetwork = specOrName,
): Promise<Plan[]> {
  const plans: Plan[] = [];
  for (const preset of presetsNamed(options.figure)) {
    const base = await baseOf(preset, own, options);
    plans.push({ preset, sweep: await sweepOn(base, preset, options, findNetwork) });
  }
  const [{ preset, sweep }] = plans;
  if (own && variesNetwork(sweep)) throw variedAndSet('network');
  if (!own && !preset && !variesNetwork(sweep) && MEASURES[sweep.measure].of === 'network') {
    throw new InputError(
      'Name one network to sweep, or several with --vary network=A,B. To try one out, add --generate scale-free:500:2.',
    );
  }
  const scenarios = plans.flatMap((plan) => cellsOf(plan.sweep)).map(({ scenario }) => scenario);
  const used = variablesOf(sweep).map(({ name }) => name);
  const idle = Object.keys(flaggedIn(options)).filter((name) => !used.includes(name));
  if (sweep.measure === 'entropy') warnOfIdleOptions(options, scenarios);
  else
    for (const name of idle)
      warn(options, `--${flagName(name)} had no effect with these settings.`);
  return foreseePanels(plans, options);
}

/** A figure's panels are one run, so they are timed together before the first starts. */
async function foreseePanels(plans: Plan[], options: SweepOptions): Promise<Plan[]> {
  if (plans.length < 2 || plans.some(({ sweep }) => sweep.measure !== 'entropy')) return plans;
  const stages = await withSweepPool(options, (pool, open) =>
    timeSweeps(
      plans.map(({ sweep }) => new SweepRun(pool, sweep, { signal: options.signal, open })),
    ),
  );
  announce(stages, controlOf(options));
  return plans.map((plan) => ({ ...plan, stages }));
}

function withSweepPool<T>(
  { workers }: SweepOptions,
  work: (pool: Pool, open: SweepControl['open']) => Promise<T>,
): Promise<T> {
  return withHost((host) =>
    withPool(workers, (pool) => work(pool, (...wanted) => loadNetwork(host, ...wanted))),
  );
}

/** `onExact` hears once, when every cell is final but for its figures over all transactions. */
export async function runPlan(
  { preset, sweep, stages }: Plan,
  options: SweepOptions,
  onExact?: (findings: Findings) => void,
): Promise<Findings> {
  const control = controlOf(options);
  let listener = onExact;
  const onProgress = (progress: SweepProgress) => {
    const statuses = progress.outcomes.map((outcome) => outcome?.status ?? 'estimate');
    if (listener && statuses.includes('awaiting') && !statuses.includes('estimate')) {
      listener(findingsOf(preset, sweep, progress.outcomes));
      listener = undefined;
    }
    control.onProgress?.(progress);
  };
  const outcomes = await withSweepPool(options, (pool, open) =>
    runSweep(pool, sweep, { ...control, onProgress, open, plan: stages }),
  );
  return findingsOf(preset, sweep, outcomes);
}

/** 7 is 7a and 7b. */
export function presetsNamed(given: SweepOptions['figure']): (Preset | null)[] {
  if (given === undefined) return [null];
  const found = panelsNamed(String(given).toLowerCase());
  if (found.length > 0) return found;
  const names = PRESETS.map(({ name }) => name).join(', ');
  throw new InputError(`There is no figure "${given}". Use one of ${names}.`);
}

function flaggedIn({ scheme, set = {}, overall, ...options }: SweepOptions): Record<string, Value> {
  const named = { ...(scheme && !isCode(scheme) && { scheme }), ...options };
  const chances = Object.entries(set).map(([name, value]) => [chanceName(name), value]);
  return {
    ...givenValues({ ...PARAMETERS, ...SWEEP_FLAGS }, named),
    ...(overall !== undefined && { lead: overall ? 'overall' : 'intercepted' }),
    ...Object.fromEntries(chances),
  };
}

/** A preset takes only its network and trace from the user's scenario. The options change either. */
async function baseOf(preset: Preset | null, own: Scenario | null, options: SweepOptions) {
  const { workers, signal, scheme, schemeFile, onWarning } = options;
  const start = preset?.sweep ?? DEFAULT_MEASUREMENT;
  const { network, additions, mix } = await applyOptions(own ?? start.scenario, {});
  const trace = options.trace
    ? { name: traceName(options.trace), trace: await openTrace(options.trace, { workers, signal }) }
    : mix.trace;
  // A network file says nothing about mixes, so the paper's is simulated.
  const { settings } = preset || mix === DEFAULT_MIX ? start.scenario.mix : mix;
  const whole = preset || !own ? { ...start.scenario, network, additions } : own;
  const scenario = await applyOptions(
    { ...whole, mix: { settings, trace } },
    {
      adversaries: options.adversaries,
      schemeFile,
      scheme: isCode(scheme) ? scheme : undefined,
      onWarning,
    },
  );
  let base: Measurement = preset ? { ...preset.sweep, scenario } : measurementOf(scenario);
  base = { ...base, measure: options.measure ?? base.measure };

  const measure = MEASURES[base.measure];
  const names = measure.variables(base).map(({ name }) => name);
  const given = [
    ...Object.keys(flaggedIn(options)),
    ...(options.adversaries ? ['adversaries'] : []),
  ];
  const stray =
    options.trace && measure.of !== 'mix' ? 'trace' : given.find((name) => !names.includes(name));
  if (stray && isChanceName(stray))
    throw new InputError(`--set: the rules have no parameter called ${stray.replace('set.', '')}.`);
  if (stray)
    throw new InputError(`--${flagName(stray)} does not apply to --measure ${base.measure}.`);
  for (const [name, value] of Object.entries(flaggedIn(options))) {
    // --prior was checked as a scenario's, and means something else to a mix.
    base = withValues(base, {
      [name]: parseValue(variableNamed(base, name).parameter, value, `--${flagName(name)}`),
    });
  }
  if (!own || options.adversaries === undefined || !Array.isArray(scenario.adversaries))
    return base;
  const { topology } = await load(network, base.scenario.settings.seed, options);
  const adversaries = await resolveAdversaries(topology, scenario.adversaries, options);
  return changeScenario(base, { adversaries });
}

function traceName(source: TraceSource): string {
  const name = typeof source === 'string' ? source : Reflect.get(source ?? {}, 'name');
  return typeof name === 'string' ? name.replace(/^.*[/\\]/s, '') : 'Imported trace';
}

async function sweepOn(
  base: Measurement,
  preset: Preset | null,
  options: SweepOptions,
  findNetwork: FindNetwork,
): Promise<Sweep> {
  const read = (flag: string, given: AxisOption) => readAxis(base, flag, given, findNetwork);
  const axis = options.vary ? await read('--vary', options.vary) : preset?.sweep.axis;
  if (!axis) {
    throw new InputError('Say what to sweep: --vary pf=0.1..0.9:0.2, or --figure 7. See --list.');
  }
  const flagged = flaggedIn(options);
  // A preset's series gives way to a flag or an axis that sets the same thing.
  const kept = preset?.sweep.series ?? null;
  const isOverruled = kept && (kept.name in flagged || areRivals(kept.name, axis.name));
  const asked =
    options.series && options.series !== 'none' && (await read('--series', options.series));
  const sweep = checkSweep({
    ...base,
    axis,
    series: asked || (options.series || isOverruled ? null : kept),
  });
  const clash = axesOf(sweep).find(({ name }) =>
    Object.keys(flagged).some((flag) => areRivals(flag, name)),
  );
  if (clash) throw variedAndSet(flagName(clash.name));
  return sweep;
}

function variedAndSet(name: string): InputError {
  return new InputError(`${name} is varied, so it cannot be set too. Use --vary ${name}=VALUES.`);
}

/** A parameter of the rules needs its `set.` only where a setting in use has the same name. */
function axisName(base: Measurement, name: string): string {
  const names = (variables: Variable[]) => variables.map((one) => one.name);
  const used = names(variablesInUse(base));
  const all = names(MEASURES[base.measure].variables(base));
  const isChance = used.includes(chanceName(name))
    ? !used.includes(name)
    : all.includes(chanceName(name)) && !all.includes(name);
  return isChance ? chanceName(name) : name;
}

async function readAxis(
  base: Measurement,
  flag: string,
  given: AxisOption,
  findNetwork: FindNetwork,
): Promise<Axis> {
  const [entry, ...more] = isObject(given)
    ? Object.entries(given)
    : [/^([^=]+)=(.*)$/s.exec(String(given))?.slice(1)];
  const [name, list] = entry ?? [];
  if (!name || more.length > 0 || !(typeof list === 'string' || Array.isArray(list))) {
    throw new InputError(
      `${flag} takes name=values, as in pf=0.5,0.9, not ${JSON.stringify(given)}.`,
    );
  }
  const variable = variableNamed(base, axisName(base, name.trim()));
  if (variable.name !== 'network') {
    const values = typeof list === 'string' ? parseValueList(variable, list) : (list as Value[]);
    return { name: variable.name, values };
  }
  const values: Network[] = [];
  for (const item of typeof list === 'string' ? splitList(list) : list) {
    values.push(
      typeof item === 'object'
        ? (await applyOptions(item, {})).network
        : await findNetwork(String(item)),
    );
  }
  return { name: variable.name, values };
}
