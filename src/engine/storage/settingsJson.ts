import * as v from 'valibot';
import { parseValues } from '../parameters';
import { isChanceName } from '../rules/ruleFile';
import { PARAMETERS, type Settings } from '../schemes/settings';
import { CHANCE, ruleFileFromJson } from './ruleFile';
import { anyObject, read, readBy, within } from './schema';

/** The table's settings, a rule file if there is one, and the values set for parameters of rules. */
export const SETTINGS_JSON = v.pipe(
  v.nullish(anyObject, {}),
  readBy(({ schemeFile, ...given }): Settings => {
    const entries = Object.entries(given);
    const chances = entries
      .filter(([name]) => isChanceName(name))
      .map(([name, value]) => [name, read(CHANCE, value, name)]);
    return {
      ...parseValues(
        PARAMETERS,
        Object.fromEntries(entries.filter(([name]) => !isChanceName(name))),
      ),
      ...Object.fromEntries(chances),
      ...(schemeFile
        ? { schemeFile: within('schemeFile', () => ruleFileFromJson(schemeFile)) }
        : {}),
    };
  }),
);
