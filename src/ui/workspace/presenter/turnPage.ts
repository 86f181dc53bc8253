/** Less than this out of sight is a margin, and not worth a press. */
const SLACK_PX = 4;
const GAP_PX = 8;
/** How far to move through something that is taller than the view. */
const PAGE_SHARE = 0.8;

/**
 * Scrolls by a screenful, forward (1) or back (-1). Going forward, the first block that was cut off
 * comes to the top, so that whatever fits the view is at some time whole. False at the end.
 */
export function turnPage(scroller: HTMLElement, by: number): boolean {
  const view = scroller.getBoundingClientRect();
  const before = scroller.scrollTop;
  const cut = by > 0 ? firstCutOff(scroller, view) : undefined;
  if (by > 0 && !cut) return false;
  const toCut = cut && cut.top - view.top - GAP_PX;
  scroller.scrollTop += toCut && toCut > SLACK_PX ? toCut : by * PAGE_SHARE * view.height;
  return Math.abs(scroller.scrollTop - before) > 1;
}

/** The outermost block that runs past the bottom of the view, and would fit in it. */
function firstCutOff(parent: Element, view: DOMRect): DOMRect | undefined {
  for (const child of parent.children) {
    const box = child.getBoundingClientRect();
    if (box.bottom <= view.bottom + SLACK_PX) continue;
    return box.height <= view.height - GAP_PX ? box : (firstCutOff(child, view) ?? box);
  }
}
