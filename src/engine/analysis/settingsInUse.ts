import { chancesOf, ownRulesOf, schemeOf } from '../schemes/registry';
import { PARAMETERS, type SettingName, type Settings } from '../schemes/settings';

/** 'recipient' only where the scheme has one and it is asked about. */
export function soughtRole(settings: Settings): Settings['about'] {
  return schemeOf(settings).parameters(settings).includes('about') ? settings.about : 'sender';
}

/** What a deployed protocol's or a client's model leaves out, if the settings choose one. */
export function caveatOf(settings: Settings): string | undefined {
  return schemeOf(settings).caveat?.(settings);
}

/** The settings that bear on a result: the common ones, and the scheme's own, with its rules. */
export function settingsInUse(settings: Settings): Partial<Settings> {
  const common: SettingName[] = ['scheme', 'entropy', 'prior', 'placements', 'seed'];
  const used = new Set([...common, ...schemeOf(settings).parameters(settings)]);
  const names = (Object.keys(PARAMETERS) as SettingName[]).filter((name) => used.has(name));
  const schemeFile = ownRulesOf(settings);
  return {
    ...Object.fromEntries(names.map((name) => [name, settings[name]])),
    ...Object.fromEntries(chancesOf(settings).map(({ name, value }) => [name, value])),
    ...(schemeFile && { schemeFile }),
  };
}
