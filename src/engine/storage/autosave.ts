import * as v from 'valibot';
import type { Scenario } from '../scenario/scenario';
import { schemeOf } from '../schemes/registry';
import { openEnvelope } from './envelope';
import { scenarioFromJson } from './scenarioFile';
import { anyObject, parts, read } from './schema';
import { envelopeOf } from './toJson';

const numberPairs = v.array(v.array(v.number()));

const SUMMARY = parts({
  /** The network's title. */
  name: v.string(),
  /** What the user has renamed the work to. */
  ownName: v.optional(v.string()),
  size: v.optional(v.string()),
  miniature: v.optional(parts({ points: numberPairs, edges: numberPairs })),
  scheme: v.string(),
  /** The name of an imported trace. */
  trace: v.optional(v.string()),
  savedAtMs: v.pipe(
    v.number('a time'),
    v.check((ms) => !Number.isNaN(new Date(ms).getTime()), 'a time'),
  ),
});

/** What the list of recent work shows. Its version is that of the whole autosave. */
export type WorkSummary = v.InferOutput<typeof SUMMARY>;

/** The part of a summary that is known only once the network has loaded. */
export type WorkLook = Pick<WorkSummary, 'name' | 'size' | 'miniature'>;

export function summaryOf({ network, settings }: Scenario, savedAtMs: number): WorkSummary {
  const name = network.kind === 'generated' ? network.spec : network.name;
  return { name, scheme: schemeOf(settings).label, savedAtMs };
}

export function summaryToJson(summary: WorkSummary) {
  return { ...envelopeOf('autosave'), ...summary };
}

export function summaryFromJson(value: unknown): WorkSummary {
  return read(SUMMARY, openEnvelope(value, 'autosave'), 'The summary');
}

/** Puts the bulk back into the outline, which then is a scenario like any other. */
export function scenarioFromParts(outlineJson: unknown, bulkJson: unknown): Scenario {
  const outline = read(anyObject, outlineJson, 'The saved scenario');
  const { topology, trace } = read(anyObject, bulkJson, 'The saved network');
  return scenarioFromJson({
    ...outline,
    network: topology
      ? { ...read(anyObject, outline.network, 'network'), topology }
      : outline.network,
    mix: { ...read(anyObject, outline.mix, 'mix'), trace },
  });
}
