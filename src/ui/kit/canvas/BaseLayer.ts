import Graph from 'graphology';
import Sigma from 'sigma';
import {
  EdgeLineProgram,
  EdgeRectangleProgram,
  NodeCircleProgram,
  NodePointProgram,
} from 'sigma/rendering';
import type { Positions } from '../../../engine/graph/topology';
import type { Palette } from '../../../report/figures/palette';
import { nextTask } from '../../../workers/pool/nextTask';
import type { Camera } from './Camera';
import { blend, idleColour, privacyColour, translucent } from './colours';
import type { Link, Links, Outline } from './outline';
import { positionOf } from './scene';

const NODES_PER_SLICE = 4000;

export interface Base {
  outline: Outline;
  positions: Positions;
  idle?: Uint8Array | null;
  privacy: Links | null;
  palette: Palette;
}

/** Sigma draws everything twice, once to find what is pointed at. Picture.nodeAt does that here. */
function withoutPicking<Program extends new (...given: never[]) => object>(program: Program) {
  return new Proxy(program, {
    construct: (target, [gl, , renderer]) => Reflect.construct(target, [gl, null, renderer]),
  });
}

/** Indexes a new graph at once but draws it in the next frame, which splits one long task in two. */
class PacedSigma extends Sigma {
  override refresh(options?: Parameters<Sigma['refresh']>[0]): this {
    return super.refresh({ schedule: true, ...options });
  }
}

/** The plain nodes and edges, in WebGL. */
export class BaseLayer {
  private readonly sigma: Sigma;
  private wanted: Base | null = null;
  private isBuilding = false;

  /** Throws where there is no WebGL. */
  constructor(
    private readonly container: HTMLElement,
    private readonly camera: Camera,
    onDrawn: () => void,
  ) {
    this.sigma = new PacedSigma(new Graph(), container, {
      allowInvalidContainer: true,
      renderLabels: false,
      stagePadding: 0,
      minEdgeThickness: 1,
      zoomToSizeRatioFunction: () => 1 / camera.markScale,
      nodeProgramClasses: {
        circle: withoutPicking(NodeCircleProgram),
        point: withoutPicking(NodePointProgram),
      },
      edgeProgramClasses: {
        line: withoutPicking(EdgeRectangleProgram),
        hair: withoutPicking(EdgeLineProgram),
      },
    });
    this.sigma.setCamera(camera);
    // With a unit box sigma never rescales, and its camera works in the drawing's own units.
    this.sigma.setCustomBBox({ x: [0, 1], y: [0, 1] });
    this.sigma.on('afterRender', onDrawn);
  }

  /** A large graph is built in slices. Of those asked for meanwhile, only the last is drawn. */
  async show(base: Base): Promise<void> {
    this.wanted = base;
    if (this.isBuilding) return;
    this.isBuilding = true;
    this.container.dataset.drawn = 'false';
    for (let built: Base | null = null; this.wanted && built !== this.wanted; ) {
      built = this.wanted;
      const graph = await buildGraph(built);
      if (this.wanted) this.sigma.setGraph(graph);
    }
    this.container.dataset.drawn = 'true';
    this.isBuilding = false;
  }

  redraw(): void {
    this.sigma.scheduleRender();
  }

  /** WebGL keeps a picture only until the task ends, so it is drawn afresh. */
  copyTo(context: CanvasRenderingContext2D): void {
    this.sigma.refresh({ partialGraph: {}, skipIndexation: true, schedule: false });
    const { edges, nodes } = this.sigma.getCanvases();
    for (const canvas of [edges, nodes]) {
      context.drawImage(canvas, 0, 0, this.camera.width, this.camera.height);
    }
  }

  close(): void {
    this.wanted = null;
    this.sigma.kill();
  }
}

async function buildGraph({ outline, positions, idle, privacy, palette }: Base): Promise<Graph> {
  const { radii, isSmall, links } = outline;
  const graph = new Graph({ multi: true });
  const type = isSmall ? 'circle' : 'point';
  // Idle nodes go first, so that they hide none that takes part.
  for (const isIdle of [true, false]) {
    const color = isIdle ? idleColour(palette) : palette.honest;
    for (let node = 0; node < radii.length; node++) {
      if (Boolean(idle?.[node]) !== isIdle || Number.isNaN(positions[2 * node])) continue;
      if (graph.order % NODES_PER_SLICE === NODES_PER_SLICE - 1) await nextTask();
      graph.addNode(node, { ...positionOf(positions, node), size: radii[node], color, type });
    }
  }
  const isSparse = isSmall && links.length < 1000;
  const addLinks = (added: Link[], color: string) => {
    const size = links.length < 150 ? 3 : 1.8;
    for (const { from, to } of added) {
      if (!graph.hasNode(from) || !graph.hasNode(to)) continue;
      graph.addEdge(from, to, { color, size, type: isSparse ? 'line' : 'hair' });
    }
  };
  // The more lines, the fainter each, so that a crowd shows its density and hides no node.
  const opacity = isSparse ? 1 : Math.min(1, 700 / links.length);
  const ink = isSparse ? palette.edge : blend(palette.edge, palette.honest, 0.2);
  const isUnused = ({ from, to }: Link) => idle?.[from] || idle?.[to];
  const used = links.filter((link) => !isUnused(link));
  addLinks(links.filter(isUnused), translucent(ink, 0.35 * opacity));
  addLinks(used, translucent(ink, opacity * (privacy ? 0.6 : 1)));
  if (privacy) addLinks(privacy.links, privacyColour(palette, isSmall));
  if (radii.length >= NODES_PER_SLICE) await nextTask();
  return graph;
}
