import { createStore } from 'zustand';
import type { RankedObservation, Suspect } from '../../engine/analysis/observations';
import type { Observation } from '../../engine/model/observation';
import type { AdversaryRule } from '../../engine/scenario/adversaries';
import type { Inspection } from '../../workers/jobs/inspect';
import type { Mark, Path, Token } from '../kit/canvas/scene';

/** What a panel draws on the network, by node id. Unknown ids are passed over. */
export interface Overlay {
  paths?: Path<string>[];
  marks?: Mark<string>[];
  token?: Token<string> | null;
  /** Shown in place of the chosen observation and any other colouring. Empty shows none. */
  posterior?: Suspect<string>[] | null;
  /** What a click does in place of toggling an adversary, and the hint that describes it. */
  picker?: { hint: string; onPick?(id: string): void } | null;
  /** The nodes that the view of a large network closes in on. */
  closeUp?: string[];
}

/** An observation that was chosen. It stays chosen for as long as later results list it. */
export interface Chosen {
  observation: Observation<string>;
  /** Its figures in the result that it was chosen from, which need not list it. */
  found?: { inspection: Inspection; ranked: RankedObservation<string> };
  isByStory?: boolean;
}

/** What the panels of one workspace share that is not worth saving. */
export interface ScreenState {
  chosen: Chosen | null;
  /** The id of the node that is being looked at. Looking changes nothing in the document. */
  inspected: string | null;
  /** What is shown under the network. Null leaves that to the network's size. */
  dock: 'nodes' | 'groups' | 'overview' | 'observations' | 'closed' | null;
  isEditing: boolean;
  /** Clicks that came while a rule was still choosing the adversaries. */
  earlyClicks: { rule: AdversaryRule; isAdversary: Map<string, boolean> } | null;
  /** Drawn by the page, such as My node's mark. */
  page: Overlay | null;
  /** Takes the page's place while a transaction is played back. */
  story: Overlay | null;
  /** Drawn over both while a term of a derivation is pointed at. */
  pointed: Overlay | null;
}

export function createScreen(first: Partial<ScreenState> = {}) {
  return createStore<ScreenState>(() => ({
    ...{ chosen: null, inspected: null, dock: null, isEditing: false, earlyClicks: null },
    ...{ page: null, story: null, pointed: null },
    ...first,
  }));
}
