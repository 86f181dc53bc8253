import { FONT_FAMILY, type Palette } from '../../../report/figures/palette';
import type { Camera } from './Camera';
import { type Box, between, distance, type Point } from './scene';

export interface Disc extends Point {
  radius: number;
}

export interface Stroke {
  colour: string;
  width: number;
  dashed?: boolean;
}

/** Draws the few shapes of the overlays, in pixels. Widths and type follow the root font size. */
export class Pen {
  readonly unit: number;

  constructor(
    readonly context: CanvasRenderingContext2D,
    readonly camera: Camera,
    readonly palette: Palette,
  ) {
    this.unit = camera.textScale;
    context.lineCap = context.lineJoin = 'round';
    context.textAlign = 'center';
    context.textBaseline = 'middle';
  }

  disc({ x, y, radius }: Disc, colour: string): void {
    const { context } = this;
    context.fillStyle = colour;
    // A square this small looks like a disc, and is much quicker to fill.
    if (radius < 1.7) {
      context.fillRect(x - 0.9 * radius, y - 0.9 * radius, 1.8 * radius, 1.8 * radius);
      return;
    }
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.fill();
  }

  ring({ x, y, radius }: Disc, gap: number, stroke: Stroke): void {
    this.context.beginPath();
    this.context.arc(x, y, radius + gap * this.unit, 0, 2 * Math.PI);
    this.stroke(stroke);
  }

  diamond({ x, y, radius }: Disc, colour: string): void {
    const { context } = this;
    const half = 0.8 * radius;
    context.save();
    context.translate(x, y);
    context.rotate(Math.PI / 4);
    context.beginPath();
    context.roundRect(-half, -half, 2 * half, 2 * half, 0.3 * half);
    this.stroke({ colour: this.palette.background, width: Math.min(4, radius / 3) });
    context.fillStyle = colour;
    context.fill();
    context.restore();
  }

  /** From rim to rim. */
  line(from: Disc, to: Disc, stroke: Stroke, withArrow = false): void {
    const length = distance(from, to);
    const gap = 2 * this.unit;
    if (length <= from.radius + to.radius + 2 * gap) return;
    const head = withArrow ? Math.min(length / 3, (6 + 2 * stroke.width) * this.unit) : 0;
    const start = between(from, to, (from.radius + gap) / length);
    const end = between(to, from, (to.radius + gap + 0.8 * head) / length);
    this.context.beginPath();
    this.context.moveTo(start.x, start.y);
    this.context.lineTo(end.x, end.y);
    this.stroke(stroke);
    if (withArrow) this.arrowhead(from, to, head, stroke.colour);
  }

  /** Down and then to the right, from rim to rim. */
  elbow(from: Disc, to: Disc, stroke: Stroke): void {
    const { context } = this;
    context.beginPath();
    const gap = 2 * this.unit;
    context.moveTo(from.x, from.y + from.radius + gap);
    context.arcTo(from.x, to.y, to.x, to.y, 6 * this.unit);
    context.lineTo(to.x - to.radius - gap, to.y);
    this.stroke(stroke);
  }

  /** Its tip touches the rim of `to`. */
  arrowhead(from: Point, to: Disc, size: number, colour: string): void {
    const { context } = this;
    const length = distance(from, to);
    const tip = between(to, from, (to.radius + this.unit) / length);
    const dx = ((from.x - to.x) / length) * size;
    const dy = ((from.y - to.y) / length) * size;
    context.beginPath();
    context.moveTo(tip.x, tip.y);
    context.lineTo(tip.x + dx - 0.45 * dy, tip.y + dy + 0.45 * dx);
    context.lineTo(tip.x + dx + 0.45 * dy, tip.y + dy - 0.45 * dx);
    context.fillStyle = colour;
    context.fill();
  }

  /** Sets the type for the next text, and gives its width. */
  measure(text: string, sizePx: number, weight: number): number {
    this.context.font = `${weight} ${sizePx * this.unit}px ${FONT_FAMILY}`;
    return this.context.measureText(text).width;
  }

  text(text: string, { x, y }: Point, colour: string): void {
    const { context } = this;
    context.strokeStyle = this.palette.background;
    context.lineWidth = 3.5 * this.unit;
    context.strokeText(text, x, y);
    context.fillStyle = colour;
    context.fillText(text, x, y);
  }

  /** Text on a rounded ground. */
  pill(
    text: string,
    { x, y, width, height }: Box,
    colour: string,
    ink = this.palette.onAccent,
  ): void {
    const { context } = this;
    context.beginPath();
    context.roundRect(x - width / 2, y - height / 2, width, height, height / 2);
    context.fillStyle = colour;
    context.fill();
    context.fillStyle = ink;
    context.fillText(text, x, y + 0.5);
  }

  stroke({ colour, width, dashed }: Stroke): void {
    const { context, unit } = this;
    context.strokeStyle = colour;
    context.lineWidth = width * unit;
    if (dashed) context.setLineDash([3 * unit, (3 + width) * unit]);
    context.stroke();
    if (dashed) context.setLineDash([]);
  }
}
