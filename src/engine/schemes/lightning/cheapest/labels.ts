/** More than the nodes of the largest network, each with a twin. */
export const PLACE_SLOTS = 2 ** 17;
/**
 * The parent of a place that may have several, each as cheap as the others. It is no place,
 * and has all the bits that any place has.
 */
export const TIED = PLACE_SLOTS - 1;

/** The distance of a place that no route reaches. Unlike infinity, it can be subtracted. */
export const UNREACHED = 2 ** 53;

/** What the latest search found. */
export function allocateLabels() {
  return {
    /** By place. */
    distance: new Float64Array(PLACE_SLOTS),
    parent: new Int32Array(PLACE_SLOTS),
    /** The places reached, root first, each after its parent unless it is tied. Tips are left out. */
    order: new Int32Array(2 * PLACE_SLOTS),
    /** By place: where in `order` it was last improved, or -1 for a tip. */
    turn: new Int32Array(PLACE_SLOTS),
    /** The minor places that got their label at the end. None of them has children. */
    tips: new Int32Array(PLACE_SLOTS),
  };
}

export type Labels = ReturnType<typeof allocateLabels>;

/** How much of `order` and of `tips` a search has filled. */
export interface Reached {
  listed: number;
  tipCount: number;
}

/** With how many tied places and links it has listed in its `Ties`. */
export interface Found extends Reached {
  tiedCount: number;
  links: number;
}
