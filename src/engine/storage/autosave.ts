import type { Scenario } from '../scenario/scenario';
import { PARAMETERS } from '../schemes/settings';
import { openEnvelope } from './envelope';
import { expectRecord, expectText, refuse } from './expect';
import { scenarioFromJson } from './scenarioFile';

const VERSION = 1;

/** What the list of recent work shows. Its version is that of the whole autosave. */
export interface WorkSummary {
  name: string;
  scheme: string;
  savedAtMs: number;
}

/** `title` is missing while the network is still loading. */
export function summaryToJson({ network, settings }: Scenario, savedAtMs: number, title?: string) {
  const name = title ?? (network.kind === 'generated' ? network.spec : network.name);
  const scheme = PARAMETERS.scheme.choices[settings.scheme];
  return { anonscope: 'autosave', version: VERSION, name, scheme, savedAtMs };
}

export function summaryFromJson(value: unknown): WorkSummary {
  const { name, scheme, savedAtMs } = openEnvelope(value, 'autosave', VERSION);
  if (typeof savedAtMs !== 'number' || Number.isNaN(new Date(savedAtMs).getTime())) {
    refuse('savedAtMs', 'a time', savedAtMs);
  }
  return { name: expectText(name, 'name'), scheme: expectText(scheme, 'scheme'), savedAtMs };
}

/** Puts the bulk back into the outline, which then is a scenario like any other. */
export function scenarioFromParts(outlineJson: unknown, bulkJson: unknown): Scenario {
  const outline = expectRecord(outlineJson, 'The saved scenario');
  const { topology, trace } = expectRecord(bulkJson, 'The saved network');
  return scenarioFromJson({
    ...outline,
    network: topology ? { ...expectRecord(outline.network, 'network'), topology } : outline.network,
    mix: { ...expectRecord(outline.mix, 'mix'), trace },
  });
}
