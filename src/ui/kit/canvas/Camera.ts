import type { Positions } from '../../../engine/graph/topology';
import { type Point, positionOf } from './scene';

/** The width, in the drawing's units, of the view of a drawing that has no size yet. */
const BLANK_SPAN = 10;
const CROWD_NODES = 400;
const LEAST_ZOOM = 0.2;
const MOST_ZOOM = 200;

export interface Pose {
  centre: Point;
  /** Pixels per unit of the drawing. */
  scale: number;
}

/** Converts between the drawing, where y points up, and the screen's pixels. */
export class Camera implements Pose {
  centre = { x: 0, y: 0 };
  scale = 1;
  width = 1;
  height = 1;
  /** The root font size over its default, which presenter mode raises. */
  textScale = 1;
  private fittedScale = 1;

  /** How much larger than their plain size nodes and edges are drawn. */
  get markScale(): number {
    const room = Math.min(1, Math.max(0.65, Math.min(this.width, this.height) / 620));
    return this.textScale * room * Math.min(3, (this.scale / this.fittedScale) ** 0.33);
  }

  toScreen({ x, y }: Point): Point {
    return {
      x: this.width / 2 + (x - this.centre.x) * this.scale,
      y: this.height / 2 - (y - this.centre.y) * this.scale,
    };
  }

  toDrawing({ x, y }: Point): Point {
    return {
      x: this.centre.x + (x - this.width / 2) / this.scale,
      y: this.centre.y - (y - this.height / 2) / this.scale,
    };
  }

  sees({ x, y }: Point, margin = 0): boolean {
    return x > -margin && y > -margin && x < this.width + margin && y < this.height + margin;
  }

  /** The pose that shows every node, clear of the tools. Zoom is measured from it afterwards. */
  fit(positions: Positions): Pose {
    const first = positions.length > 0 ? positionOf(positions, 0) : { x: 0, y: 0 };
    const [low, high] = [{ ...first }, { ...first }];
    for (let i = 0; i < positions.length; i += 2) {
      low.x = Math.min(low.x, positions[i]);
      high.x = Math.max(high.x, positions[i]);
      low.y = Math.min(low.y, positions[i + 1]);
      high.y = Math.max(high.y, positions[i + 1]);
    }
    // The rim of a large network has no labels to make room for.
    const margin = positions.length > 2 * CROWD_NODES ? 40 : 130;
    const across = Math.max(0.8 * this.width, this.width - margin * this.textScale);
    const down = Math.max(0.55 * this.height, this.height - (margin + 90) * this.textScale);
    const scale = Math.min(across / (high.x - low.x), down / (high.y - low.y));
    this.fittedScale = Number.isFinite(scale) ? scale : across / BLANK_SPAN;
    return {
      centre: { x: (low.x + high.x) / 2, y: (low.y + high.y) / 2 },
      scale: this.fittedScale,
    };
  }

  /** The pose, zoomed by a factor, in which what was at one pixel is at another. */
  dragged(from: Point, to: Point, factor = 1): Pose {
    const held = this.toDrawing(from);
    const zoom = (this.scale * factor) / this.fittedScale;
    const scale = this.fittedScale * Math.min(MOST_ZOOM, Math.max(LEAST_ZOOM, zoom));
    const x = held.x - (to.x - this.width / 2) / scale;
    return { centre: { x, y: held.y + (to.y - this.height / 2) / scale }, scale };
  }
}
