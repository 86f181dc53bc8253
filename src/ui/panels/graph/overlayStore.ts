import { create } from 'zustand';
import type { Suspect } from '../../../engine/analysis/observations';
import type { Mark, Path, Token } from '../../kit/canvas/scene';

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

interface OverlayState extends Overlay {
  /** Hides the ordinary overlay while a transaction is followed. */
  story: Overlay | null;
  /** Drawn over everything while a term of the working is pointed at. */
  trace: Pick<Overlay, 'paths' | 'marks'> | null;
  /** The nodes that the view of a large network closes in on. */
  closeUp: string[] | null;
  focus: { id: string } | null;
}

export const useOverlay = create<OverlayState>(() => ({
  ...NO_OVERLAY,
  story: null,
  trace: null,
  closeUp: null,
  focus: null,
}));

export function useShownOverlay<Part extends keyof Overlay>(part: Part): Overlay[Part] {
  return useOverlay((state) => (state.story ?? state)[part]);
}

export function setOverlay(change: Partial<OverlayState>): void {
  useOverlay.setState(change);
}

export function clearOverlay(): void {
  useOverlay.setState(NO_OVERLAY);
}

/** Brings a node into view and shows its card. */
export function focusNode(id: string): void {
  useOverlay.setState({ focus: { id } });
}
