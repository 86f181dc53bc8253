import { isObject, type JsonObject } from '../files/json';

type Migration = (body: JsonObject) => JsonObject;

/**
 * For each kind of document, the steps from version 1 to 2, from 2 to 3, and so on. They run before
 * the document is checked, so they pass on whatever they do not recognise.
 */
export const MIGRATIONS = {
  scenario: [(body) => changePart(body, 'settings', spellOutVersion1, {})],
  sweep: [
    (body) =>
      changePart(body, 'base', (base) => changePart(base, 'settings', spellOutVersion1, {})),
  ],
  lesson: [lessonFromVersion1],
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

function changePart(whole: JsonObject, name: string, change: Migration, ifAbsent?: JsonObject) {
  const part = whole[name] ?? ifAbsent;
  return isObject(part) ? { ...whole, [name]: change(part) } : whole;
}
