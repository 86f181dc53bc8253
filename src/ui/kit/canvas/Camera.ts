import { Camera as SigmaCamera } from 'sigma';
import type { Positions } from '../../../engine/graph/topology';
import { freeAreas } from './covers';
import { type Box, type Point, positionOf } from './scene';

/** The width, in the drawing's units, of the view of a drawing that has no size yet. */
const BLANK_SPAN = 10;
const CROWD_NODES = 400;
/** From a cover to a node's centre: the radius of the largest node. */
const CLEARANCE_PX = 25;
const LEAST_ZOOM = 0.2;
const MOST_ZOOM = 200;

export interface Pose {
  centre: Point;
  /** Pixels per unit of the drawing. */
  scale: number;
}

/** Sigma's camera, which the other layers share. In the drawing's units y points up. */
export class Camera extends SigmaCamera implements Pose {
  width = 1;
  height = 1;
  /** The root font size over its default, which presenter mode raises. */
  textScale = 1;
  /** The controls that float over the view. */
  covers: Box[] = [];
  private fittedScale = 1;

  get centre(): Point {
    return { x: this.x, y: this.y };
  }

  get scale(): number {
    return Math.min(this.width, this.height) / this.ratio;
  }

  moveTo({ centre, scale }: Pose, durationMs = 0): void {
    const state = { ...centre, ratio: Math.min(this.width, this.height) / scale };
    if (durationMs === 0) this.setState(state);
    // Sigma ends an animation only when another begins.
    if (durationMs > 0 || this.isAnimated())
      void this.animate(state, { duration: durationMs || 1 });
  }

  get zoom(): number {
    return this.scale / this.fittedScale;
  }

  /** How much larger than their plain size nodes and edges are drawn. */
  get markScale(): number {
    return this.fittedMarkScale * Math.min(3, this.zoom ** 0.33);
  }

  private get fittedMarkScale(): number {
    return this.textScale * Math.min(1, Math.max(0.65, Math.min(this.width, this.height) / 620));
  }

  toScreen({ x, y }: Point): Point {
    return {
      x: this.width / 2 + (x - this.x) * this.scale,
      y: this.height / 2 - (y - this.y) * this.scale,
    };
  }

  toDrawing({ x, y }: Point): Point {
    return {
      x: this.x + (x - this.width / 2) / this.scale,
      y: this.y - (y - this.height / 2) / this.scale,
    };
  }

  sees({ x, y }: Point, margin = 0): boolean {
    return x > -margin && y > -margin && x < this.width + margin && y < this.height + margin;
  }

  /** The pose that shows every node, clear of the covers. Zoom is measured from it afterwards. */
  fit(given: Positions, isTight = false): Pose {
    const positions = given.filter((value) => !Number.isNaN(value));
    const first = positions.length > 0 ? positionOf(positions, 0) : { x: 0, y: 0 };
    const [low, high] = [{ ...first }, { ...first }];
    for (let i = 0; i < positions.length; i += 2) {
      low.x = Math.min(low.x, positions[i]);
      high.x = Math.max(high.x, positions[i]);
      low.y = Math.min(low.y, positions[i + 1]);
      high.y = Math.max(high.y, positions[i + 1]);
    }
    // A large network needs less margin, since its outer nodes go unlabelled.
    const across = isTight ? 24 : positions.length > 2 * CROWD_NODES ? 40 : 130;
    const up = isTight ? across : across + 90;
    const clearance = (isTight ? 4 : CLEARANCE_PX) * this.fittedMarkScale;
    const whole = {
      x: this.width / 2,
      y: this.height / 2,
      width: Math.max(0.8 * this.width, this.width - across * this.textScale),
      height: Math.max(0.55 * this.height, this.height - up * this.textScale),
    };
    const scaleIn = ({ width, height }: Box) => {
      const scale = Math.min(width / (high.x - low.x), height / (high.y - low.y));
      return Number.isFinite(scale) ? scale : width / BLANK_SPAN;
    };
    const [area = whole] = freeAreas(whole, this.covers, clearance).sort(
      (a, b) => scaleIn(b) - scaleIn(a) || b.width * b.height - a.width * a.height,
    );
    this.fittedScale = scaleIn(area);
    const middle = { x: (low.x + high.x) / 2, y: (low.y + high.y) / 2 };
    return this.poseWith(middle, area, this.fittedScale);
  }

  /** The pose, zoomed by a factor, in which what was at one pixel is at another. */
  dragged(from: Point, to: Point, factor = 1): Pose {
    const held = this.toDrawing(from);
    const zoom = this.zoom * factor;
    const scale = this.fittedScale * Math.min(MOST_ZOOM, Math.max(LEAST_ZOOM, zoom));
    return this.poseWith(held, to, scale);
  }

  /** The pose that puts a point of the drawing at a pixel. */
  private poseWith(point: Point, pixel: Point, scale: number): Pose {
    const x = point.x - (pixel.x - this.width / 2) / scale;
    return { centre: { x, y: point.y + (pixel.y - this.height / 2) / scale }, scale };
  }
}
