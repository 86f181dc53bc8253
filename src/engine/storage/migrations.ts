import { isObject, type JsonObject } from '../files/json';
import { networkNamed } from '../networks/networkNames';

type Migration = (body: JsonObject) => JsonObject;

/**
 * For each kind of document, the steps from version 1 to 2, from 2 to 3, and so on. They run before
 * the document is checked, so they pass on whatever they do not recognise.
 */
export const MIGRATIONS = {
  scenario: [(body) => changePart(body, 'settings', spellOutVersion1, {})],
  sweep: [sweepFromVersion1],
  lesson: [lessonFromVersion1],
  scheme: [],
  'hand-in': [] as Migration[],
  // Version 2 only adds optional parts.
  autosave: [(body) => body],
} satisfies Record<string, Migration[]>;

/** What version 1 meant by a setting that was left out, where that is no longer the default. */
const VERSION_1_SETTINGS = { amount: 1, cost: 'paper-or-weight', timelock: 'hidden' };

function spellOutVersion1(settings: JsonObject): JsonObject {
  return { ...VERSION_1_SETTINGS, ...renameVersion1(settings) };
}

/** Only the settings that are there. A null stood for the default. */
function renameVersion1(settings: JsonObject): JsonObject {
  const meanings = Object.entries(VERSION_1_SETTINGS).filter(
    ([name]) => settings[name] === null || (name === 'cost' && isAuto(settings.cost)),
  );
  return { ...settings, ...Object.fromEntries(meanings) };
}

const isAuto = (cost: unknown) => typeof cost === 'string' && /^\s*auto\s*$/i.test(cost);

/** Each step changes the one before, so only the first has to name what was left out. */
function lessonFromVersion1(body: JsonObject): JsonObject {
  if (!Array.isArray(body.steps)) return body;
  // A scenario that was pasted in loses its version, so that it is not migrated a second time.
  const change: Migration = ({ version: _, ...rest }) =>
    changePart(rest, 'settings', renameVersion1);
  const situation: Migration = (given) => changePart(given, 'scenario', change);
  const first: Migration = (step) => changePart(step, 'scenario', MIGRATIONS.scenario[0], {});
  const steps = body.steps.map((given: unknown, index) => {
    if (!isObject(given)) return given;
    const step = changePart(situation(index === 0 ? first(given) : given), 'cases', (cases) =>
      Object.keys(cases).reduce((all, name) => changePart(all, name, situation), cases),
    );
    return changePart(step, 'challenge', (challenge) => changePart(challenge, 'solution', change));
  });
  return { ...body, steps };
}

/** A sweep had settings of its own, and named its networks: a file as file:ID/TITLE. */
function sweepFromVersion1({ base, ...body }: JsonObject): JsonObject {
  const { measure, network, extras, mix, ...scenario } = isObject(base) ? base : ({} as JsonObject);
  const fileAt = (key: unknown) => {
    const [, name] = /^file:[^/]*\/(.*)$/s.exec(String(key)) ?? [];
    return name === undefined ? undefined : { key, name };
  };
  const named = (name: unknown) => (typeof name === 'string' ? networkNamed(name) : name);
  const axis: Migration = ({ name, values, ...rest }) => {
    const migrated = (value: unknown) => {
      if (name === 'network') return fileAt(value) ?? named(value);
      return name === 'cost' ? renameVersion1({ cost: value }).cost : value;
    };
    return { ...rest, name, values: Array.isArray(values) ? values.map(migrated) : values };
  };
  return {
    ...changePart(changePart(body, 'axis', axis), 'series', axis),
    measure,
    options: extras,
    kept: { network: fileAt(network) },
    scenario: {
      ...scenario,
      anonscope: 'scenario',
      version: 1,
      network: named(network),
      mix: { settings: mix },
    },
  };
}

function changePart(whole: JsonObject, name: string, change: Migration, ifAbsent?: JsonObject) {
  const part = whole[name] ?? ifAbsent;
  return isObject(part) ? { ...whole, [name]: change(part) } : whole;
}
