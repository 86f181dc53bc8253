import { nodesOf } from '../../../engine/graph/nodeNames';
import type { Palette } from '../../../report/figures/palette';
import { BaseLayer } from './BaseLayer';
import { Camera, type Pose } from './Camera';
import { busiestLinks } from './outline';
import { Pen } from './Pen';
import { Picture } from './Picture';
import { paintMarks, paintMotion, paintSpotlight } from './paint';
import { layOutFooter } from './paintFooter';
import { type Box, positionOf, type Scene } from './scene';

const GLIDE_MS = 220;
const MOST_NODES_SEEN_WHOLE = 100;
const CLOSEST_ZOOM = 6;
const NODE_ZOOM = 3;
/** Leaves room for the captions at either end. */
const CLOSE_UP_FILL = 0.8;
const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');

export interface Layers {
  base: HTMLElement;
  marks: HTMLCanvasElement;
  motion: HTMLCanvasElement;
  /** One rem wide, so that a change of the root font size is observed. */
  ruler: HTMLElement;
}

/** The stages on the page, oldest first. */
export const openStages: Stage[] = [];

/**
 * Three layers under one camera. The WebGL base is redrawn only when the network or the view
 * changes, the marks when a result does, and the top layer for the pointer and for motion.
 */
export class Stage {
  readonly camera = new Camera();
  picture: Picture;
  private readonly base: BaseLayer;
  private readonly sizes = new ResizeObserver(() => this.measure());
  private spotlight: { node: number; neighbours: number[] } | null = null;
  private sketch: ((pen: Pen) => void) | null = null;
  private isFitted = true;
  private sizeAtCovers = '';
  private marksAreStale = true;
  private tokenStartMs = performance.now();
  private paintRequest = 0;

  constructor(
    private readonly layers: Layers,
    scene: Scene,
    private palette: Palette,
  ) {
    this.picture = new Picture(scene, privacyLinks(scene), this.camera);
    this.base = new BaseLayer(layers.base, this.camera, () => this.paint(true));
    this.measure();
    this.showBase();
    this.sizes.observe(layers.base);
    this.sizes.observe(layers.ruler);
    void document.fonts.ready.then(() => openStages.includes(this) && this.requestMarks());
    openStages.push(this);
  }

  show(scene: Scene, palette: Palette): void {
    const before = this.picture.scene;
    const changed = (...parts: (keyof Scene)[]) => parts.some((at) => scene[at] !== before[at]);
    const recoloured = palette !== this.palette;
    const privacy = changed('privacyGraph') ? privacyLinks(scene) : this.picture.privacy;
    this.palette = palette;
    this.picture = new Picture(scene, privacy, this.camera);
    if (changed('topology')) this.spotlight = null;
    if (changed('token')) this.tokenStartMs = performance.now();
    const reframed = (scene.frame ?? scene.positions) !== (before.frame ?? before.positions);
    if (reframed && (this.isFitted || changed('topology') || isDiagram(scene) || isDiagram(before)))
      this.fit();
    const rebuilt =
      recoloured || changed('topology', 'positions', 'outline', 'idle', 'privacyGraph');
    if (rebuilt) this.showBase();
    this.marksAreStale ||= rebuilt || changed('adversaries', 'shading', 'paths', 'marks');
    this.requestPaint();
  }

  setSpotlight(spotlight: Stage['spotlight']): void {
    this.spotlight = spotlight;
    this.requestPaint();
  }

  /** Something drawn on top for the length of a gesture. */
  setSketch(sketch: Stage['sketch']): void {
    this.sketch = sketch;
    this.requestPaint();
  }

  /** A fitted view makes way only if a node is hidden, so that it does not jump at every change. */
  setCovers(covers: Box[]): void {
    this.camera.covers = covers;
    // A fit that followed a resize may have kept clear of where the covers were before it.
    const size = `${this.layers.base.offsetWidth} ${this.layers.base.offsetHeight}`;
    const isOutdated = size !== this.sizeAtCovers || isDiagram(this.picture.scene);
    if (this.isFitted && (isOutdated || this.picture.hasCoveredNode())) this.fit();
    this.sizeAtCovers = size;
    this.requestMarks();
  }

  moveTo(pose: Pose, gently = false): void {
    const glides = gently && this.picture.outline.isSmall && !reducedMotion.matches;
    this.isFitted = false;
    this.camera.moveTo(pose, glides ? GLIDE_MS : 0);
  }

  fit(gently = false): void {
    this.moveTo(this.wholeView(), gently);
    this.isFitted = true;
  }

  zoom(factor: number): void {
    const middle = { x: this.camera.width / 2, y: this.camera.height / 2 };
    this.moveTo(this.camera.dragged(middle, middle, factor), true);
  }

  /** Brings a node into view, if it is not well inside it already. */
  reveal(node: number): void {
    if (this.camera.sees(this.picture.discOf(node), -24)) return;
    const centre = positionOf(this.picture.scene.positions, node);
    this.moveTo({ centre, scale: this.camera.scale }, true);
  }

  /** Puts a node of a large network in the middle, close enough to tell it from those around it. */
  centreOn(node: number): void {
    const { scene, outline } = this.picture;
    const centre = positionOf(scene.positions, node);
    if (isDiagram(scene) || Number.isNaN(centre.x)) return;
    if (outline.busiestFirst.length <= MOST_NODES_SEEN_WHOLE) this.reveal(node);
    else {
      const { scale, zoom } = this.camera;
      this.moveTo({ centre, scale: scale * Math.max(1, NODE_ZOOM / zoom) }, true);
    }
  }

  /** Frames these nodes, or with none the whole network. A small network stays as it is. */
  closeIn(ids: string[]): void {
    const { topology, positions } = this.picture.scene;
    if (topology.ids.length <= MOST_NODES_SEEN_WHOLE) return;
    const points = nodesOf(topology, ids).flatMap((node) => [
      positions[2 * node],
      positions[2 * node + 1],
    ]);
    if (points.every(Number.isNaN)) {
      this.fit(true);
      return;
    }
    const close = this.camera.fit(Float32Array.from(points));
    // The camera measures zoom from its latest fit, so the whole network is fitted second.
    const whole = this.wholeView();
    const scale = Math.min(CLOSE_UP_FILL * close.scale, CLOSEST_ZOOM * whole.scale);
    this.moveTo({ ...close, scale }, true);
  }

  /** The view as it stands, without the pointer. */
  snapshot(): HTMLCanvasElement {
    const canvas = document.createElement('canvas');
    const { width, height } = this.camera;
    const footer = layOutFooter(this.freshPen(canvas), this.picture);
    const pen = this.freshPen(canvas, footer.bottom);
    const clearFrom = (top: number) => {
      pen.context.fillStyle = this.palette.background;
      pen.context.fillRect(0, top, width, footer.bottom);
    };
    clearFrom(0);
    this.base.copyTo(pen.context);
    paintMarks(pen, this.picture);
    paintMotion(pen, this.picture, null);
    clearFrom(height);
    footer.paint();
    return canvas;
  }

  close(): void {
    openStages.splice(openStages.indexOf(this), 1);
    cancelAnimationFrame(this.paintRequest);
    this.sizes.disconnect();
    this.base.close();
  }

  private wholeView(): Pose {
    const { extent, positions } = this.picture.scene;
    return this.camera.fit(extent ?? positions, extent !== undefined);
  }

  private showBase(): void {
    const { outline, privacy, scene } = this.picture;
    const { positions, idle } = scene;
    void this.base.show({ outline, privacy, positions, idle, palette: this.palette });
  }

  private measure(): void {
    const { centre, scale } = this.camera;
    this.camera.width = this.layers.base.offsetWidth || 1;
    this.camera.height = this.layers.base.offsetHeight || 1;
    this.camera.textScale = this.layers.ruler.getBoundingClientRect().width / 16 || 1;
    if (this.isFitted) this.fit();
    else this.moveTo({ centre, scale });
    this.base.redraw();
  }

  private requestMarks(): void {
    this.marksAreStale = true;
    this.requestPaint();
  }

  private requestPaint(): void {
    this.paintRequest ||= requestAnimationFrame(() => this.paint(this.marksAreStale));
  }

  private paint(withMarks: boolean): void {
    cancelAnimationFrame(this.paintRequest);
    this.paintRequest = 0;
    this.marksAreStale = false;
    const { picture, spotlight } = this;
    if (withMarks) paintMarks(this.freshPen(this.layers.marks), picture);
    const pen = this.freshPen(this.layers.motion);
    if (spotlight) paintSpotlight(pen, picture, spotlight.node, spotlight.neighbours);
    this.sketch?.(pen);
    const ageMs = reducedMotion.matches ? null : performance.now() - this.tokenStartMs;
    if (paintMotion(pen, picture, ageMs)) this.requestPaint();
  }

  private freshPen(canvas: HTMLCanvasElement, heightPx = this.camera.height): Pen {
    const width = Math.round(this.camera.width * devicePixelRatio);
    const height = Math.round(heightPx * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    const context = canvas.getContext('2d') as CanvasRenderingContext2D;
    context.reset();
    context.scale(devicePixelRatio, devicePixelRatio);
    return new Pen(context, this.camera, this.palette);
  }
}

function isDiagram({ outline }: Scene): boolean {
  return outline?.labels !== undefined;
}

function privacyLinks({ privacyGraph, topology }: Scene) {
  return privacyGraph ? busiestLinks(privacyGraph, topology.ids.length) : null;
}
