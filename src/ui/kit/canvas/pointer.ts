import type { Stage } from './Stage';
import { between, distance, type Point } from './scene';

/** A pointer at a pixel, with the node there. */
export interface Spot extends Point {
  node: number | null;
  /** Shift, Ctrl or Command is held. */
  adding: boolean;
  reachPx: number;
}

export interface Drag {
  move(spot: Spot): void;
  /** Null when the gesture is called off. */
  end(spot: Spot | null): void;
}

export interface PointerHandlers {
  hover(node: number | null): void;
  tap(spot: Spot): void;
  /** Takes over a drag from where it began. Without one, the drag pans. */
  drag(start: Spot): Drag | null;
}

const MOUSE = { reachPx: 6, slackPx: 4 };
const FINGER = { reachPx: 16, slackPx: 10 };

/** Taps, drags, pinches and the wheel, alike for mouse, pen and touch. */
export function followPointer(
  surface: HTMLElement,
  stage: Stage,
  handlers: PointerHandlers,
  signal: AbortSignal,
): void {
  const held = new Map<number, Point>();
  let pressed: Spot | null = null;
  let drag: Drag | null = null;

  const pointOf = ({ clientX, clientY }: MouseEvent): Point => {
    const { left, top } = surface.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  };
  const precisionOf = (event: PointerEvent) => (event.pointerType === 'touch' ? FINGER : MOUSE);
  const spotOf = (event: PointerEvent): Spot => {
    const point = pointOf(event);
    const { reachPx } = precisionOf(event);
    const adding = event.shiftKey || event.ctrlKey || event.metaKey;
    return { ...point, node: stage.picture.nodeAt(point, reachPx), adding, reachPx };
  };
  const finish = (spot: Spot | null) => {
    drag?.end(spot);
    pressed = drag = null;
  };

  const press = (event: PointerEvent) => {
    if (event.button > 1) return;
    // A touch moves the focus only after its tap, too late for a field that saves on leaving.
    const focused = document.activeElement;
    if (focused instanceof HTMLInputElement) focused.blur();
    surface.setPointerCapture(event.pointerId);
    held.set(event.pointerId, pointOf(event));
    finish(null);
    if (held.size === 1 && event.button === 0) pressed = spotOf(event);
  };

  const move = (event: PointerEvent) => {
    const before = held.get(event.pointerId);
    if (!before) return handlers.hover(spotOf(event).node);
    const point = pointOf(event);
    if (pressed) {
      if (distance(pressed, point) < precisionOf(event).slackPx) return;
      handlers.hover(null);
      drag = handlers.drag(pressed);
      pressed = null;
    }
    held.set(event.pointerId, point);
    if (drag) return drag.move(spotOf(event));
    const other = [...held].find(([id]) => id !== event.pointerId)?.[1];
    if (!other) return stage.moveTo(stage.camera.dragged(before, point));
    const factor = (distance(point, other) || 1) / (distance(before, other) || 1);
    const [from, to] = [before, point].map((finger) => between(finger, other, 0.5));
    stage.moveTo(stage.camera.dragged(from, to, factor));
  };

  const release = (event: PointerEvent) => {
    if (!held.delete(event.pointerId)) return;
    const isCancelled = event.type === 'pointercancel';
    if (pressed && !isCancelled) handlers.tap(pressed);
    finish(isCancelled ? null : spotOf(event));
  };

  const wheel = (event: WheelEvent) => {
    event.preventDefault();
    handlers.hover(null);
    // A pinch on a trackpad comes as small wheel steps with Ctrl.
    const steps = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1);
    const point = pointOf(event);
    const factor = Math.exp(-0.002 * Math.max(-200, Math.min(200, steps)));
    stage.moveTo(stage.camera.dragged(point, point, factor));
  };

  surface.addEventListener('pointerdown', press, { signal });
  surface.addEventListener('pointermove', move, { signal });
  surface.addEventListener('pointerup', release, { signal });
  surface.addEventListener('pointercancel', release, { signal });
  surface.addEventListener('pointerleave', () => handlers.hover(null), { signal });
  surface.addEventListener('wheel', wheel, { signal, passive: false });
  surface.addEventListener('keydown', ({ key }) => key === 'Escape' && finish(null), { signal });
}
