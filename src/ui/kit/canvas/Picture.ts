import { nodeNames } from '../../../engine/graph/nodeNames';
import type { Camera } from './Camera';
import { type Links, type Outline, outlineOf } from './outline';
import type { Disc } from './Pen';
import { type Box, distance, overlap, type Point, positionOf, type Scene } from './scene';

/** A scene as a camera sees it: where each node is on the screen, and how large. */
export class Picture {
  readonly outline: Outline;
  readonly adversaries: Set<number>;
  readonly names: string[];

  constructor(
    readonly scene: Scene,
    readonly privacy: Links | null,
    readonly camera: Camera,
  ) {
    this.outline = scene.outline ?? outlineOf(scene.topology);
    this.names = scene.names ?? nodeNames(scene.topology);
    this.adversaries = new Set(scene.adversaries);
  }

  /** Hundreds of adversaries at full size would hide the crowd that they stand in. */
  private get leastDiamond(): number {
    return this.outline.isSmall || this.adversaries.size <= 30 ? 5 : 3.4;
  }

  discOf(node: number, markScale = this.camera.markScale): Disc {
    const { shading, positions } = this.scene;
    let radius = this.outline.radii[node];
    // An adversary's diamond must be large enough to hide the plain disc of the base layer.
    if (this.adversaries.has(node)) radius = Math.max(this.leastDiamond, 1.35 * radius);
    else if (shading?.isPosterior && shading.values[node] > 0) {
      radius += 0.3 + 10 * Math.sqrt(shading.values[node]);
    }
    const { x, y } = this.camera.toScreen(positionOf(positions, node));
    return { x, y, radius: radius * markScale };
  }

  boxOf(node: number): Box {
    const { x, y, radius } = this.discOf(node);
    return { x, y, width: 2 * radius, height: 2 * radius };
  }

  hasCoveredNode(): boolean {
    return this.names.some((_, node) => {
      const box = this.boxOf(node);
      return this.camera.covers.some((cover) => overlap(cover, box));
    });
  }

  /** The node under a pixel, or else the nearest within reach of it. */
  nodeAt(point: Point, reachPx: number): number | null {
    const { scale, markScale } = this.camera;
    const { positions } = this.scene;
    const { x, y } = this.camera.toDrawing(point);
    const window = (reachPx + 26 * markScale) / scale;
    let found: number | null = null;
    let least = reachPx;
    for (let node = 0; node < positions.length / 2; node++) {
      if (Math.abs(positions[2 * node] - x) > window) continue;
      if (Math.abs(positions[2 * node + 1] - y) > window) continue;
      const disc = this.discOf(node, markScale);
      const rim = distance(disc, point) - disc.radius;
      // An idle node counts as further away, so that a near miss picks an active neighbour.
      const gap = this.scene.idle?.[node] && rim > 0 ? (rim + reachPx) / 2 : rim;
      if (gap < least) [found, least] = [node, gap];
    }
    return found;
  }

  /** The nearest node in a direction (y up), preferring those straight ahead. */
  nodeTowards(from: number, direction: Point): number {
    const { positions } = this.scene;
    let found = from;
    let least = Number.POSITIVE_INFINITY;
    for (let node = 0; node < positions.length / 2; node++) {
      const dx = positions[2 * node] - positions[2 * from];
      const dy = positions[2 * node + 1] - positions[2 * from + 1];
      const ahead = dx * direction.x + dy * direction.y;
      const aside = Math.abs(dx * direction.y - dy * direction.x);
      const cost = (ahead + 2 * aside) * (aside > 2 * ahead ? 100 : 1);
      if (ahead > 0 && cost < least) [found, least] = [node, cost];
    }
    return found;
  }
}
