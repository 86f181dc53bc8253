import { create } from 'zustand';
import type { Lesson } from '../../../engine/lessons/lesson';
import { lessonProgress } from '../../workspace/persistence/marks';

/** The stored text is this line, then the address of each step that is done. */
const HEADER = 'version 1';

function readDone(): Set<string> {
  const [header, ...done] = lessonProgress.read()?.split('\n') ?? [];
  return new Set(header === HEADER ? done : []);
}

/** A step is done once it is read, its prediction made or its challenge solved. */
export const useProgress = create(() => ({ done: readDone() }));

const keyOf = (name: string, stepIndex: number) => `${name}/${stepIndex + 1}`;

export function markDone(name: string, stepIndex: number): void {
  // Read again, since another tab may have come further.
  const done = new Set([...readDone(), ...useProgress.getState().done, keyOf(name, stepIndex)]);
  lessonProgress.write([HEADER, ...done].join('\n'));
  useProgress.setState({ done });
}

export function forgetProgress(): void {
  lessonProgress.write(null);
  useProgress.setState({ done: new Set() });
}

export function useDoneSteps(name: string, { steps }: Lesson): boolean[] {
  const { done } = useProgress();
  return steps.map((_, index) => done.has(keyOf(name, index)));
}
