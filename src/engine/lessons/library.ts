import { lessonFromJson } from './lessonFile';
import bayes from './library/bayes.json';
import broadcast from './library/broadcast.json';
import dandelion from './library/dandelion.json';
import plusPlus from './library/dandelion-plus-plus.json';
import design from './library/design.json';
import entropy from './library/entropy.json';
import homework from './library/homework.json';
import hubs from './library/hubs.json';
import lightning from './library/lightning.json';
import measures from './library/measures.json';
import mixes from './library/mixes.json';
import timelock from './library/timelock.json';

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
