import { lessonFromJson } from './lessonFile';
import bayes from './library/bayes.json' with { type: 'json' };
import broadcast from './library/broadcast.json' with { type: 'json' };
import dandelion from './library/dandelion.json' with { type: 'json' };
import plusPlus from './library/dandelion-plus-plus.json' with { type: 'json' };
import design from './library/design.json' with { type: 'json' };
import entropy from './library/entropy.json' with { type: 'json' };
import homework from './library/homework.json' with { type: 'json' };
import hubs from './library/hubs.json' with { type: 'json' };
import lightning from './library/lightning.json' with { type: 'json' };
import measures from './library/measures.json' with { type: 'json' };
import mixes from './library/mixes.json' with { type: 'json' };
import timelock from './library/timelock.json' with { type: 'json' };

const FILES = {
  entropy,
  bayes,
  broadcast,
  dandelion,
  'dandelion-plus-plus': plusPlus,
  measures,
  design,
  lightning,
  timelock,
  hubs,
  mixes,
};

/** The built-in lessons in the order of the course, by the name in their address. */
export const LIBRARY = new Map(
  Object.entries(FILES).map(([name, json]) => [name, lessonFromJson(json)]),
);

/** The course, and an assignment to set after it. */
export const BUILT_IN = new Map([...LIBRARY, ['homework', lessonFromJson(homework)]]);
