import * as v from 'valibot';
import { InputError, messageOf } from '../errors';
import { textOf } from '../files/decode';
import { isObject } from '../files/json';
import type { InputFile } from '../files/unpack';
import { MOST_STEPS } from '../lessons/lessonFile';
import { items, WORDS } from '../lessons/stepSchema';
import type { Scenario } from '../scenario/scenario';
import { openEnvelope, readEnvelopedFile } from '../storage/envelope';
import { linksIn, unpackLink } from '../storage/link';
import { scenarioFromJson } from '../storage/scenarioFile';
import { parts, read, readBy } from '../storage/schema';
import { envelopeOf, scenarioToJson } from '../storage/toJson';

/** What a student gave in one step. */
export interface StepAnswer {
  /** From 1. */
  step: number;
  /** From 1. */
  choice?: number;
  /** As typed, one for each question. */
  numbers?: string[];
  scenario?: Scenario;
}

/** One student's homework. It holds no marks, which are computed from it. */
export interface HandIn {
  /** The lesson's title. */
  lesson: string;
  edition: number;
  student: string;
  answers: StepAnswer[];
}

const PLACE_WANTED = 'a whole number from 1';
const PLACE = v.pipe(v.number(), v.integer(PLACE_WANTED), v.minValue(1, PLACE_WANTED));
const ANSWER = parts({
  step: PLACE,
  choice: v.optional(PLACE),
  numbers: v.optional(items(v.string())),
  scenario: v.optional(v.pipe(v.unknown(), readBy(scenarioFromJson))),
});
const HAND_IN = parts({
  lesson: WORDS,
  edition: v.number(),
  student: WORDS,
  answers: items(ANSWER, 0, MOST_STEPS),
});

export function handInFromJson(value: unknown): HandIn {
  if (isObject(value) && value.anonscope === 'lesson') {
    throw new InputError(
      'This is the assignment itself, and holds no answers. “Hand in”, on its last step, gives the file to send.',
    );
  }
  return read(HAND_IN, openEnvelope(value, 'hand-in'), 'A hand-in');
}

export function handInToJson({ answers, ...rest }: HandIn): object {
  return {
    ...envelopeOf('hand-in'),
    ...rest,
    answers: answers.map((one) => ({
      ...one,
      scenario: one.scenario && scenarioToJson(one.scenario),
    })),
  };
}

/** A hand-in with where it came from, or why it could not be read. */
export type Received = { file: string } & ({ handIn: HandIn } | { error: string });

/** The hand-in that a file is, or those of the links in its text. A fault is one of the results. */
export async function receive(file: InputFile): Promise<Received[]> {
  const attempt = async (name: string, open: () => unknown): Promise<Received> => {
    try {
      return { file: name, handIn: handInFromJson(await open()) };
    } catch (error) {
      return { file: name, error: messageOf(error) };
    }
  };
  const text = textOf(file.bytes);
  const links = /^\s*\{/.test(text) ? [] : linksIn(text);
  if (links.length === 0)
    return [await attempt(file.name, () => readEnvelopedFile(file) ?? refuse())];
  const nameOf = (place: number) =>
    links.length > 1 ? `${file.name}, link ${place + 1}` : file.name;
  const all = await Promise.all(
    links.map((link, place) => attempt(nameOf(place), () => unpackLink(link))),
  );
  // A reply may quote a link, wrapped at other places.
  const texts = all.map((one) => JSON.stringify('handIn' in one ? handInToJson(one.handIn) : one));
  return all.filter((_, place) => texts.indexOf(texts[place]) === place);
}

function refuse(): never {
  throw new InputError('This is neither a hand-in nor a text with the link to one.');
}
