import type { Positions } from '../../../engine/graph/topology';
import type { Gestures } from '../../kit/canvas/GraphCanvas';
import type { Scene } from '../../kit/canvas/scene';

/** What the editor, which loads later, lends to the view while it is open. */
export interface Editing extends Pick<Scene, 'topology' | 'marks' | 'paths'> {
  gestures: Gestures;
  onNodeClick(node: number): void;
  hint: string;
  /** Where the nodes are in the middle of a drag. */
  preview: Positions | null;
}

const frames = new WeakMap<Positions, object>();

/** The same for positions that are edits of one another, so that the view holds still. */
export function frameOf(positions: Positions): object {
  return frames.get(positions) ?? positions;
}

export function keepFrame(before: Positions, after: Positions): void {
  frames.set(after, frameOf(before));
}
