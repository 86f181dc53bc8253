import { flagName } from '../../../engine/parameters';
import { schemeOf } from '../../../engine/schemes/registry';
import type { SettingName } from '../../../engine/schemes/settings';
import type { TitledQuestion } from './analysis';
import { describeAdversaries } from './history';

/** What an exported figure needs to be made again. */
export function provenanceOf({ networkTitle, settings, adversaries }: TitledQuestion): string {
  const names: SettingName[] = [
    ...schemeOf(settings).parameters(settings),
    'entropy',
    'prior',
    'seed',
  ];
  if (!Array.isArray(adversaries) && adversaries.by === 'random') names.push('placements');
  const values = names.map((name) => `${flagName(name)} ${settings[name]}`).join(', ');
  const scheme = schemeOf(settings).label;
  return `${networkTitle}; ${scheme}; adversaries: ${describeAdversaries(adversaries)}; ${values}.`;
}
