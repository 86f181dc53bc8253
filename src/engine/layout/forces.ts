import iterate from 'graphology-layout-forceatlas2/iterate.js';
import { sum } from '../arrays';
import { type Digraph, outDegree } from '../graph/digraph';
import type { Random } from '../random';
import type { Component } from './components';
import { sketch } from './sketch';

/** The library's row for a node: x, y, four forces, mass, convergence, size, fixed. */
const ROW = 10;
const MASS = 6;
const CONVERGENCE = 7;

const MAX_SPRINGS = 200_000;
const BARNES_HUT_FROM_NODES = 300;
const CROWDED_FROM_NODES = 100;
const HUB_MASS = 30;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
/** Leaves sit closer than other nodes, so that a hub's leaves read as one cluster. */
const LEAF_SPACING = 0.72;

/**
 * ForceAtlas2 on one component. A node weighs as much as itself and its leaves, and repulsion
 * against gravity evens out mass, so each hub clears the room that its leaves need.
 */
export class Forces {
  private readonly rows: Float32Array;
  private readonly springs: Float32Array;
  private readonly mass: number;
  private readonly settings: Parameters<typeof iterate>[0];

  constructor(
    private readonly component: Component,
    random: Random,
  ) {
    const { core, leaves } = component;
    const masses = leaves.map((folded) => 1 + folded.length);
    this.mass = sum(masses);
    this.springs = springsOf(core, random);
    this.rows = new Float32Array(ROW * core.nodeCount);
    const [x, y] = sketch(core, random);
    const scale = 5 * Math.sqrt(core.nodeCount * this.mass);
    // Nodes with the same neighbours are sketched on one point, where no force could part them.
    const jitter = () => (random() - 0.5) * 2 * Math.sqrt(this.mass);
    for (let node = 0; node < core.nodeCount; node++) {
      this.rows[ROW * node] = scale * x[node] + jitter();
      this.rows[ROW * node + 1] = scale * y[node] + jitter();
      this.rows[ROW * node + MASS] = masses[node];
      this.rows[ROW * node + CONVERGENCE] = 1;
    }
    this.settings = {
      scalingRatio: 100,
      strongGravityMode: true,
      // Strong gravity spreads a network of hubs evenly, but would crumple a ring or a grid.
      gravity: masses.some((mass) => mass >= HUB_MASS) ? 1.1 : 0.4,
      slowDown: 1,
      barnesHutOptimize: core.nodeCount >= BARNES_HUT_FROM_NODES,
      barnesHutTheta: 0.9,
      edgeWeightInfluence: 1,
      linLogMode: false,
      outboundAttractionDistribution: false,
      adjustSizes: false,
    };
  }

  /** About how many forces one step computes. */
  get stepCost(): number {
    const { nodeCount } = this.component.core;
    return nodeCount * (10 + Math.min(nodeCount / 2, 90)) + this.springs.length / 3;
  }

  /** `heat` falls from 1 to 0 over a layout, which stills the jitter of small graphs and heavy hubs. */
  step(heat: number): void {
    if (this.component.core.nodeCount < 2) return;
    this.settings.slowDown = 1 / (0.002 + heat ** 3);
    iterate(this.settings, this.rows, this.springs);
  }

  /** Every node, leaves too, centred on the origin and scaled to an area of π a node. */
  *points(): Generator<[node: number, x: number, y: number]> {
    const { rows } = this;
    const { nodes, leaves } = this.component;
    const mean = (of: (row: number) => number) =>
      sum(nodes.map((_, node) => rows[ROW * node + MASS] * of(ROW * node))) / this.mass;
    const centreX = mean((row) => rows[row]);
    const centreY = mean((row) => rows[row + 1]);
    const variance = mean((row) => (rows[row] - centreX) ** 2 + (rows[row + 1] - centreY) ** 2);
    // An even disc of this much mass has a mean squared radius of half its mass.
    const scale = nodes.length > 1 ? Math.sqrt(this.mass / 2 / variance) : 0;
    for (let node = 0; node < nodes.length; node++) {
      const x = scale * (rows[ROW * node] - centreX);
      const y = scale * (rows[ROW * node + 1] - centreY);
      yield [nodes[node], x, y];
      const outwards = Math.atan2(y, x);
      const gap = 1.5 + 0.04 * leaves[node].length;
      for (const [i, leaf] of leaves[node].entries()) {
        const radius = LEAF_SPACING * Math.sqrt(gap + i + 1);
        const angle = outwards + i * GOLDEN_ANGLE;
        yield [leaf, x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
      }
    }
  }
}

/** In a crowd an edge between two hubs pulls weakly, or they would all pile up in the middle. */
function springsOf(core: Digraph, random: Random): Float32Array {
  const { tails, heads } = core;
  const share = Math.min(1, (2 * MAX_SPRINGS) / tails.length);
  const damping = core.nodeCount < CROWDED_FROM_NODES ? 0.3 : 1;
  const springs: number[] = [];
  for (let arc = 0; arc < tails.length; arc++) {
    if (tails[arc] > heads[arc] || random() >= share) continue;
    const degree = Math.min(outDegree(core, tails[arc]), outDegree(core, heads[arc]));
    springs.push(ROW * tails[arc], ROW * heads[arc], 3 / (share * degree ** damping));
  }
  return Float32Array.from(springs);
}
