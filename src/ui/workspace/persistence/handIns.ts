import { create } from 'zustand';
import { InputError, messageOf } from '../../../engine/errors';
import { handInToJson, type Received } from '../../../engine/homework/handIn';
import type { Lesson } from '../../../engine/lessons/lesson';
import type { FileTaker } from '../pageTools';
import { navigate } from '../route';
import { MARKS_ROUTE, shelve, shelvedLike } from './lessonShelf';
import { storagePool } from './storagePool';

/** The homework that is being marked. Students' names and answers are not stored. */
export const useHandIns = create<Received[]>(() => []);

const identityOf = (one: Received) =>
  JSON.stringify('handIn' in one ? handInToJson(one.handIn) : one);

/** Adds to the pile and shows it. What is there already is not added again. */
export function addHandIns(more: Received[]): void {
  const all = [...useHandIns.getState(), ...more];
  useHandIns.setState([...new Map(all.map((one) => [identityOf(one), one])).values()], true);
  navigate(MARKS_ROUTE);
}

/** A stray draft among a class's files must not replace the lesson that gives the marks. */
async function adopt(lesson: Lesson): Promise<void> {
  const kept = await shelvedLike(lesson);
  if (!kept) return shelve(lesson);
  if (JSON.stringify(kept.json) === JSON.stringify(lesson.json)) return;
  throw new InputError(
    'This is another draft of a lesson that you have opened. To mark with it, drop it by itself.',
  );
}

/** The lesson itself may be among the files. */
export const takeHandIns: FileTaker = async (files, { signal }) => {
  const more: Received[] = [];
  for (const file of files) {
    try {
      const stored = await storagePool.run('storage.readFile', null, file);
      if (stored?.kind === 'lesson' && !stored.content.isStudentCopy) await adopt(stored.content);
      else more.push(...(await storagePool.run('storage.readHandIns', null, file)));
    } catch (error) {
      more.push({ file: file.name, error: messageOf(error) });
    }
    signal.throwIfAborted();
  }
  addHandIns(more);
};
