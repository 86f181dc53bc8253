import * as v from 'valibot';
import type { Scenario } from '../scenario/scenario';
import { schemeOf } from '../schemes/registry';
import { envelopeOf, openEnvelope } from './envelope';
import { scenarioFromJson } from './scenarioFile';
import { anyObject, parts, read } from './schema';

const SUMMARY = parts({
  name: v.string(),
  scheme: v.string(),
  savedAtMs: v.pipe(
    v.number('a time'),
    v.check((ms) => !Number.isNaN(new Date(ms).getTime()), 'a time'),
  ),
});

/** What the list of recent work shows. Its version is that of the whole autosave. */
export interface WorkSummary {
  name: string;
  scheme: string;
  savedAtMs: number;
}

/** `title` is missing while the network is still loading. */
export function summaryToJson({ network, settings }: Scenario, savedAtMs: number, title?: string) {
  const name = title ?? (network.kind === 'generated' ? network.spec : network.name);
  const scheme = schemeOf(settings).label;
  return { ...envelopeOf('autosave'), name, scheme, savedAtMs };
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
