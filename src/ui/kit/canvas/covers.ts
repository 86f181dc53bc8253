import { type Box, overlap } from './scene';

/** Reports where the controls that float over a surface lie, in its pixels, whenever that changes. */
export function watchCovers(
  surface: HTMLElement,
  onChange: (covers: Box[]) => void,
  signal: AbortSignal,
): void {
  const view = surface.closest('[data-canvas-frame]') ?? surface.parentElement ?? surface;
  const elements = () => [...view.querySelectorAll('[data-covers]')];
  let reported = '';
  const measure = () => {
    const origin = surface.getBoundingClientRect();
    const covers = elements().flatMap((element) => {
      const { left, top, width, height } = element.getBoundingClientRect();
      const [x, y] = [left - origin.left + width / 2, top - origin.top + height / 2];
      return height > 0 && y < origin.height ? { x, y, width, height } : [];
    });
    if (JSON.stringify(covers) !== reported) onChange(covers);
    reported = JSON.stringify(covers);
  };
  const sizes = new ResizeObserver(measure);
  // Observing afresh measures once before the next paint, so a change forces no layout of its own.
  const observe = () => {
    sizes.disconnect();
    for (const element of [surface, ...elements()]) sizes.observe(element);
  };
  const contents = new MutationObserver(observe);
  contents.observe(view, { childList: true, subtree: true });
  signal.addEventListener('abort', () => {
    sizes.disconnect();
    contents.disconnect();
  });
  observe();
  measure();
}

/** The parts of an area that keep a distance from every cover. They may overlap one another. */
export function freeAreas(area: Box, [cover, ...others]: Box[], gapPx: number): Box[] {
  if (!cover) return [area];
  const grown = { ...cover, width: cover.width + 2 * gapPx, height: cover.height + 2 * gapPx };
  const parts = overlap(area, grown)
    ? [...beside(area, grown, 'x', 'width'), ...beside(area, grown, 'y', 'height')]
    : [area];
  return parts.flatMap((part) => freeAreas(part, others, gapPx));
}

/** What is left of an area before a cover and after it, along one axis. */
function beside(area: Box, cover: Box, axis: 'x' | 'y', size: 'width' | 'height'): Box[] {
  const spans = [
    [area[axis] - area[size] / 2, cover[axis] - cover[size] / 2],
    [cover[axis] + cover[size] / 2, area[axis] + area[size] / 2],
  ];
  return spans
    .filter(([from, to]) => to > from)
    .map(([from, to]) => ({ ...area, [axis]: (from + to) / 2, [size]: to - from }));
}
