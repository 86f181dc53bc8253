import { createStore, del, entries, set } from 'idb-keyval';
import { create } from 'zustand';
import { messageOf } from '../../../engine/errors';
import type { Lesson } from '../../../engine/lessons/lesson';
import { lessonFromJson, lessonToJson } from '../../../engine/lessons/lessonFile';
import { notify } from '../../kit/controls';
import { currentRoute, navigate, type Route } from '../route';
import { forgetNumberedSteps, migrateProgress } from './progress';

export const MARKS_ROUTE = { tab: 'learn', path: ['marks'] } satisfies Route;

const stored = createStore('anonscope-lessons', 'lessons');

/** The lessons that came from files and links, by the name in their address. */
export const useShelf = create(() => ({
  lessons: new Map<string, Lesson>(),
  isRead: false,
  /** The one opened last, which is checked. */
  fresh: null as Lesson | null,
}));

const reading = readShelf();

async function readShelf(): Promise<void> {
  // Where storage is blocked the shelf is empty, and opening a lesson says so.
  const records = await entries<string, unknown>(stored).catch(() => []);
  const lessons = new Map<string, Lesson>();
  for (const [name, json] of records) {
    try {
      lessons.set(name, lessonFromJson(json));
    } catch (error) {
      notify(`A saved lesson could not be opened, and was left as it is. ${messageOf(error)}`, {
        tone: 'error',
      });
    }
  }
  migrateProgress(lessons);
  useShelf.setState({ lessons, isRead: true });
}

/** A students' copy has a name of its own, so that it never replaces the lesson with the solutions. */
export function shelfNameOf({ title, isStudentCopy }: Lesson): string {
  const words = encodeURIComponent(title.toWellFormed().replaceAll(' ', '_'));
  return `${isStudentCopy ? 'homework' : 'own'}-${words}`;
}

/** The lesson that this one would replace. */
export async function shelvedLike(lesson: Lesson): Promise<Lesson | undefined> {
  await reading;
  return useShelf.getState().lessons.get(shelfNameOf(lesson));
}

/** It takes the place of a lesson with the same title, as when its author opens a new draft. */
export async function shelve(lesson: Lesson): Promise<void> {
  const name = shelfNameOf(lesson);
  await reading;
  forgetNumberedSteps(name);
  await set(name, lessonToJson(lesson), stored).catch(() =>
    notify('This browser cannot keep the lesson. Open it again after a reload.'),
  );
  useShelf.setState(({ lessons }) => ({
    lessons: new Map(lessons).set(name, lesson),
    fresh: lesson,
  }));
}

export async function openOwnLesson(lesson: Lesson): Promise<void> {
  await shelve(lesson);
  const name = shelfNameOf(lesson);
  const [shown] = currentRoute().path;
  const isMarking = shown === MARKS_ROUTE.path[0] && !lesson.isStudentCopy;
  if (shown !== name && !isMarking) navigate({ tab: 'learn', path: [name] });
}

export async function removeOwnLesson(name: string): Promise<void> {
  await del(name, stored);
  useShelf.setState(({ lessons }) => ({
    lessons: new Map([...lessons].filter(([other]) => other !== name)),
  }));
}
