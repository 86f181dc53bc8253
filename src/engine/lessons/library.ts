import { lessonFromJson } from './lessonFile';
import bayes from './library/bayes.json';
import broadcast from './library/broadcast.json';
import dandelion from './library/dandelion.json';
import plusPlus from './library/dandelion-plus-plus.json';
import entropy from './library/entropy.json';
import hubs from './library/hubs.json';
import lightning from './library/lightning.json';
import mixes from './library/mixes.json';

const FILES = {
  entropy,
  bayes,
  broadcast,
  dandelion,
  'dandelion-plus-plus': plusPlus,
  lightning,
  hubs,
  mixes,
};

/** The built-in lessons in the order of the course, by the name in their address. */
export const LIBRARY = new Map(
  Object.entries(FILES).map(([name, json]) => [name, lessonFromJson(json)]),
);
