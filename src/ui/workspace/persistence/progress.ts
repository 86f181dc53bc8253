import { create } from 'zustand';
import { type Lesson, type LessonStep, linesOf } from '../../../engine/lessons/lesson';
import { plainText } from '../../../engine/lessons/markup';
import { digestOf } from '../../../engine/random';
import { lessonProgress } from './marks';

/** The stored text is this line, then the key of each step that is done. */
const HEADER = 'version 2';
/** It keyed every step by its number. */
const FIRST_HEADER = 'version 1';

function readDone(): Set<string> {
  const [header, ...done] = lessonProgress.read()?.split('\n') ?? [];
  return new Set(header === HEADER || header === FIRST_HEADER ? done : []);
}

/** A step is done once it is read, its prediction made or its challenge solved. */
export const useProgress = create(() => ({ done: readDone() }));

function store(done: Set<string>): void {
  lessonProgress.write(done.size > 0 ? [HEADER, ...done].join('\n') : null);
  useProgress.setState({ done });
}

/** An opened lesson is named after its title, which another may share, so its steps go by their words. */
function keyOf(name: string, step: LessonStep, stepIndex: number): string {
  if (!/^(own|homework)-/.test(name)) return `${name}/${stepIndex + 1}`;
  return `${name}/#${digestOf([step.title, ...linesOf(step).map(plainText)].join('\n'))}`;
}

/** Gives version 1's keys to the lessons that were stored with them, before any is replaced. */
export function migrateProgress(stored: Map<string, Lesson>): void {
  const done = readDone();
  let isChanged = false;
  for (const [name, { steps }] of stored) {
    steps.forEach((step, index) => {
      if (!done.delete(`${name}/${index + 1}`)) return;
      done.add(keyOf(name, step, index));
      isChanged = true;
    });
  }
  if (isChanged) store(done);
}

/** Version 1 kept the keys of a lesson that was removed. A new one of that title must not get them. */
export function forgetNumberedSteps(name: string): void {
  const done = [...readDone()];
  const kept = done.filter((key) => key.replace(/\/\d+$/, '') !== name);
  if (kept.length < done.length) store(new Set(kept));
}

export function markDone(name: string, step: LessonStep, stepIndex: number): void {
  // Read again, since another tab may have come further.
  store(new Set([...readDone(), ...useProgress.getState().done, keyOf(name, step, stepIndex)]));
}

export function forgetProgress(): void {
  store(new Set());
}

export function useDoneSteps(name: string, { steps }: Lesson): boolean[] {
  const { done } = useProgress();
  return steps.map((step, index) => done.has(keyOf(name, step, index)));
}
