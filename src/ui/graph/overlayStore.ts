import { create } from 'zustand';
import type { Suspect } from '../../engine/analysis/observations';
import type { Mark, Path, Token } from './scene';

/** What other features draw on the network view, by node id. Unknown ids are passed over. */
export interface Overlay {
  paths: Path<string>[];
  marks: Mark<string>[];
  token: Token<string> | null;
  /** Shown in place of the chosen observation and any other colouring. Empty shows none. */
  posterior: Suspect<string>[] | null;
  /** Replaces the toggling of adversaries, and the hint that describes it. */
  picker: { hint: string; onPick(id: string): void } | null;
}

const NO_OVERLAY: Overlay = { paths: [], marks: [], token: null, posterior: null, picker: null };

export const useOverlay = create<Overlay & { focus: { id: string } | null }>(() => ({
  ...NO_OVERLAY,
  focus: null,
}));

export function setOverlay(change: Partial<Overlay>): void {
  useOverlay.setState(change);
}

export function clearOverlay(): void {
  useOverlay.setState(NO_OVERLAY);
}

/** Brings a node into view and shows its card. */
export function focusNode(id: string): void {
  useOverlay.setState({ focus: { id } });
}
