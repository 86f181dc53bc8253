import { InputError, messageOf } from '../engine/errors';
import { type Received, receive } from '../engine/homework/handIn';
import type { Marks } from '../engine/homework/marks';
import type { Lesson } from '../engine/lessons/lesson';
import { lessonFromJson } from '../engine/lessons/lessonFile';
import { readEnvelopedFile } from '../engine/storage/envelope';
import { within } from '../engine/storage/schema';
import { announce } from '../workers/jobs/foresee';
import { gradeHandIns } from '../workers/jobs/grade';
import { checkLesson } from '../workers/jobs/lessonCheck';
import { planCheck, planMarking, trialsOf } from '../workers/jobs/lessonPlan';
import type { Instruments } from '../workers/jobs/lessonReadings';
import { type FileSource, isLink, readFiles } from './files';
import { load } from './networks';
import { type CallOptions, controlOf, type OptionTable } from './options';
import { WORKERS, withPool } from './workers';

export interface LessonOptions extends CallOptions {
  workers?: number;
}

export const LESSON_OPTIONS: OptionTable = { parameters: { workers: WORKERS } };

/** A file or a link, or else the name of a built-in lesson. */
export async function readLesson(source: FileSource): Promise<Lesson> {
  // Reading them all takes a while, which no other command should wait for.
  const { BUILT_IN } = await import('../engine/lessons/library');
  const builtIn = typeof source === 'string' ? BUILT_IN.get(source) : undefined;
  const [file] = await readFiles(source).catch((error) => (builtIn ? [] : Promise.reject(error)));
  if (builtIn && !file) return builtIn;
  const json = readEnvelopedFile(file);
  if (json?.anonscope === 'lesson') return within(file.name, () => lessonFromJson(json));
  throw new InputError(
    `${file.name} is not a lesson. A lesson's file starts {"anonscope": "lesson".`,
  );
}

export function findFaults(lesson: Lesson, options: LessonOptions): Promise<string[]> {
  return withInstruments(options, (instruments) =>
    checkLesson(instruments, lesson, controlOf(options)),
  );
}

/** With `isCheckedNext`, the time that is announced includes that of `findFaults`. */
export async function markFiles(
  lesson: Lesson,
  sources: FileSource[],
  options: LessonOptions,
  { isCheckedNext = false } = {},
): Promise<Marks[]> {
  const pile: Received[] = [];
  for (const [place, source] of sources.entries()) {
    const link = isLink(source) ? `Link ${place + 1}` : null;
    try {
      const [file] = await readFiles(source);
      pile.push(...(await receive({ ...file, name: link ?? file.name })));
    } catch (error) {
      const name = typeof source === 'string' ? source : `File ${place + 1}`;
      pile.push({ file: link ?? name, error: messageOf(error) });
    }
  }
  return withInstruments(options, async (instruments) => {
    const control = controlOf(options);
    if (isCheckedNext) {
      const { plan } = await planCheck(instruments, trialsOf(lesson));
      announce([...(await planMarking(instruments, lesson, pile)), ...plan], control);
    }
    return gradeHandIns(instruments, lesson, pile, control);
  });
}

function withInstruments<T>(
  options: LessonOptions,
  work: (instruments: Instruments) => Promise<T>,
) {
  return withPool(options.workers, (pool) =>
    work({
      pool,
      signal: options.signal,
      load: ({ network, settings }) => load(network, settings.seed, options),
    }),
  );
}
