import { InputError } from '../engine/errors';
import { isObject } from '../engine/files/json';
import {
  ATTACK_PARAMETERS,
  DEFAULT_MIX,
  type MixSettings,
  PAPER_MIX,
  SIMULATION_PARAMETERS,
} from '../engine/mixes/mixScenario';
import type { Trace } from '../engine/mixes/trace';
import { flagName } from '../engine/parameters';
import { comparisonRecord } from '../report/results/attackComparison';
import { disclosureRecord } from '../report/results/disclosureFiles';
import { foreseeAttacks } from '../workers/jobs/attackPlan';
import { compareAttacks } from '../workers/jobs/compareAttacks';
import { disclose } from '../workers/jobs/disclose';
import { type FileSource, readFiles } from './files';
import { type CallOptions, controlOf, givenValues, type OptionTable } from './options';
import { WORKERS, withPool } from './workers';

/** A file, or what a JSON trace holds. Null simulates a mix. */
export type TraceSource = FileSource | { rounds: unknown[] } | null;

export interface DiscloseOptions extends Partial<MixSettings>, CallOptions {
  /** Simulate the Vida paper's set-up; other options change it. */
  paper?: boolean;
  /** Add every link probability and profile. */
  marginals?: boolean;
  /** Also run every attack, and add how far they agree and how well they predict unseen rounds. */
  compare?: boolean;
  workers?: number;
}

const MIX_FLAGS = { ...SIMULATION_PARAMETERS, ...ATTACK_PARAMETERS };

export const DISCLOSE_OPTIONS: OptionTable = {
  parameters: { ...MIX_FLAGS, workers: WORKERS },
  switches: {
    paper: "simulate the Vida paper's set-up; other flags change it",
    marginals: 'with --json, add every link probability and profile',
    compare:
      'also compare all the attacks: their agreement, and how well they predict unseen rounds',
  },
};

function settingsFrom(options: DiscloseOptions): MixSettings {
  return {
    ...(options.paper ? PAPER_MIX : DEFAULT_MIX.settings),
    ...givenValues(MIX_FLAGS, options),
  };
}

export async function openTrace(source: TraceSource, options: DiscloseOptions): Promise<Trace> {
  const { workers, signal } = options;
  if (source === null) {
    return withPool(workers, (pool) =>
      pool.run('mixes.simulate', null, settingsFrom(options), { signal }),
    );
  }
  const [simulating] = Object.keys(givenValues(SIMULATION_PARAMETERS, options));
  if (simulating || options.paper) {
    const trace = typeof source === 'string' ? source : 'the trace';
    throw new InputError(
      `--${flagName(simulating ?? 'paper')} describes a simulated mix. Leave out either that flag or ${trace}.`,
    );
  }
  const isJson = isObject(source) && 'rounds' in source;
  const files = await readFiles(isJson ? new File([JSON.stringify(source)], 'The trace') : source);
  if (files.length !== 1) throw new InputError('Give one trace at a time.');
  return withPool(workers, (pool) => pool.run('mixes.readTrace', null, files[0], { signal }));
}

export function attackTrace(trace: Trace, options: DiscloseOptions) {
  const [settings, control] = [settingsFrom(options), controlOf(options)];
  return withPool(options.workers, async (pool) => {
    await foreseeAttacks(
      pool,
      trace,
      { settings, attack: true, comparison: options.compare },
      control,
    );
    const result = await disclose(pool, trace, settings, {
      ...control,
      marginals: options.marginals,
      previews: false,
    });
    const question = {
      settings: { ...settings, target: trace.receiverIds[result.target] ?? '' },
      observedRounds: result.observedRounds,
    };
    const comparison = options.compare
      ? await compareAttacks(pool, trace, question, control)
      : null;
    return { result, comparison };
  });
}

export function attackRecord(
  trace: Trace,
  { result, comparison }: Awaited<ReturnType<typeof attackTrace>>,
) {
  return {
    ...disclosureRecord(trace, result),
    ...(comparison && { comparison: comparisonRecord(comparison) }),
  };
}
