import { SCHEMES } from '../schemes/registry';
import { PARAMETERS, type SettingName, type Settings } from '../schemes/settings';

/** The settings that bear on a result: the common ones, and the scheme's own. */
export function settingsInUse(settings: Settings): Partial<Settings> {
  const common: SettingName[] = ['scheme', 'entropy', 'prior', 'placements', 'seed'];
  const used = new Set([...common, ...SCHEMES[settings.scheme].parameters(settings)]);
  const names = (Object.keys(PARAMETERS) as SettingName[]).filter((name) => used.has(name));
  return Object.fromEntries(names.map((name) => [name, settings[name]]));
}

/** A result as the page exports it and the command line prints it. */
export function resultRecord<Result extends object>(
  analysis: Result,
  settings: Settings,
  network: { title: string; synthetic: boolean },
) {
  return {
    network: network.title,
    synthetic: network.synthetic,
    ...analysis,
    settings: settingsInUse(settings),
  };
}
