import { create } from 'zustand';
import { defaultsOf } from '../../../engine/parameters';
import { LINKED_PARAMETERS, type LinkedSettings } from '../../../engine/questions/linked';
import type { Side } from '../../../report/results/comparison';

interface AdviceState {
  /** With its name, for a network that lacks it. */
  myNode: { id: string; name: string } | null;
  linked: LinkedSettings;
  /** Figures only, so that a pin keeps no network alive. */
  pinned: Side | null;
}

/** Outlasts a change of view or tab. */
export const useAdvice = create<AdviceState>(() => ({
  myNode: null,
  linked: defaultsOf(LINKED_PARAMETERS),
  pinned: null,
}));
