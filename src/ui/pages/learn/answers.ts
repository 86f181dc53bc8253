import { createStore } from 'zustand';
import type { StepAnswer } from '../../../engine/homework/handIn';

/** What has been answered in one lesson. */
export function createAnswers(first: StepAnswer[] = []) {
  const store = createStore(() => first);
  return {
    store,
    give(answer: StepAnswer): void {
      const others = store.getState().filter(({ step }) => step !== answer.step);
      store.setState(
        [...others, answer].sort((a, b) => a.step - b.step),
        true,
      );
    },
  };
}

export type Answers = ReturnType<typeof createAnswers>;
