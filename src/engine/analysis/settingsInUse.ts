import type { Topology } from '../graph/topology';
import { type Cost, resolveCost, resolveSettings } from '../schemes/lightning/assumptions';
import { chancesOf, ownRulesOf, schemeOf } from '../schemes/registry';
import { PARAMETERS, type SettingName, type Settings } from '../schemes/settings';

/** 'recipient' only where the scheme has one and it is asked about. */
export function soughtRole(settings: Settings): Settings['about'] {
  return schemeOf(settings).parameters(settings).includes('about') ? settings.about : 'sender';
}

/** What a deployed protocol's or a client's model leaves out, if the settings or the network choose one. */
export function caveatOf(settings: Settings, topology?: Topology | null): string | undefined {
  const cost = topology ? resolveCost(topology, settings.cost) : settings.cost;
  return schemeOf(settings).caveat?.({ ...settings, cost });
}

/** The settings of Sybils that matter: none, without Sybils. */
export function sybilSettingsOf(settings: Settings): SettingName[] {
  if (settings.sybils === 0) return [];
  const names: SettingName[] = ['sybils', 'sybilLinks'];
  if (settings.sybilLinks !== 'all' && settings.sybilLinks > 0) names.push('sybilTargets');
  if (!schemeOf(settings).capabilities.sourceRouted) names.push('sybilPull');
  return names;
}

/** Settings that are in use only once they are switched on, and can always be. */
export const SWITCHED_ON: SettingName[] = ['sybils', 'redraw'];

/** The settings that bear on a result: the common ones, and the scheme's own, with its rules. */
export function settingsInUse(settings: Settings): Partial<Settings> {
  const common: SettingName[] = ['scheme', 'entropy', 'prior', 'placements', 'seed'];
  const used = new Set([
    ...common,
    ...schemeOf(settings).parameters(settings),
    ...sybilSettingsOf(settings),
  ]);
  if (settings.redraw === 'yes') used.add('redraw');
  const names = (Object.keys(PARAMETERS) as SettingName[]).filter((name) => used.has(name));
  const schemeFile = ownRulesOf(settings);
  return {
    ...Object.fromEntries(names.map((name) => [name, settings[name]])),
    ...Object.fromEntries(chancesOf(settings).map(({ name, value }) => [name, value])),
    ...(schemeFile && { schemeFile }),
  };
}

/** What each setting that was left at `auto` came to on one network. */
export interface AutomaticChoices {
  automaticCost?: Cost;
  /** Only where the recipient is sought: for the sender it is always hidden. */
  automaticTimelock?: 'seen' | 'hidden';
  /** In blocks. Only where the timelock is seen. */
  automaticPadding?: number;
}

export function automaticChoices(topology: Topology, settings: Settings): AutomaticChoices {
  if (!schemeOf(settings).capabilities.sourceRouted) return {};
  const { cost, padding } = resolveSettings(topology, settings);
  const choices: AutomaticChoices = {};
  if (settings.cost === 'auto') choices.automaticCost = cost;
  if (settings.timelock === 'auto' && settings.about === 'recipient') {
    choices.automaticTimelock = padding === null ? 'hidden' : 'seen';
  }
  if (settings.padding === 'auto' && padding !== null) choices.automaticPadding = padding;
  return choices;
}
