import { indices } from '../../arrays';
import { Reachability } from '../../graph/reachability';
import type { Graph } from '../../graph/usableGraph';
import type { SharedTables } from '../../model/view';
import { clientOf } from './assumptions';
import { BestTrees } from './bestTrees';
import { CheapestRoutes } from './cheapest/cheapestRoutes';
import {
  type Core,
  type CostedGraph,
  findLeaves,
  findOrigins,
  foldLeaves,
  type Origins,
  pricesDiffer,
  turned,
} from './core';
import { arcCosts } from './costs/arcCosts';
import type { LightningSettings } from './parameters';
import { routeTimes } from './routeTimes';
import { bytesOf, type RouteTree } from './routeTree';

export type RouteSettings = Pick<
  LightningSettings,
  'cost' | 'amount' | 'routes' | 'about' | 'seed'
>;

/** Trees past this are computed again whenever they are needed. */
const BUDGET_BYTES = 640e6;
/** That takes batches of exits of about this much of the budget, so a smaller excess is kept. */
const BATCH_SHARE = 0.25;
const SAMPLED_TREES = 4;
const SECONDS_PER_PIECE = 0.03;
/** Cells that one part of a pass holds, when each part has to compute trees again. */
export const CELLS_PER_BATCH = 12e6;

/**
 * The routes from every origin. They do not depend on the adversaries, so they are computed once.
 * When the recipient is sought, all arcs are turned round and recipients take the senders' part.
 */
export class Routes implements SharedTables<RouteTree[]> {
  readonly backwards: boolean;
  readonly arcs: CostedGraph['arcs'];
  /** By arc. */
  readonly timelockBlocks: Float64Array;
  readonly core: Core;
  readonly origins: Origins;
  readonly reachability: Reachability;

  readonly count: number;
  readonly bytes: number;
  readonly seconds: number;
  readonly passSeconds: number;
  readonly complete: boolean;
  /** About what share of the trees' vertices lie behind links. */
  readonly tiedShare: number;

  private readonly build: (origin: number, isShared?: boolean) => RouteTree;
  private readonly trees: (RouteTree | null)[];
  private readonly keptOrigins: number;
  private readonly originsPerPiece: number;
  /** The pieces that were missing when last asked. */
  private lacking: number[];

  constructor(graph: Graph, settings: RouteSettings, budgetBytes = BUDGET_BYTES) {
    const { costs, timelockBlocks, freeFirstHop } = arcCosts(graph, settings.cost, settings.amount);
    this.backwards = settings.about === 'recipient';
    const orient = (values: Float64Array) =>
      this.backwards ? turned({ arcs: graph, costs: values }) : { arcs: graph, costs: values };
    const costed = orient(costs);
    this.arcs = costed.arcs;
    this.timelockBlocks = orient(timelockBlocks).costs;

    const several = settings.routes > 1;
    const free = freeFirstHop ? (this.backwards ? 'last' : 'first') : null;
    // With one route, the free hop already makes a direct channel the cheapest.
    const direct = several && clientOf(settings.cost)?.paysDirectly === true;
    const isLeaf = findLeaves(graph, graph.degree);
    this.core = foldLeaves(costed, isLeaf, free === 'last' || direct);
    this.origins = findOrigins(
      this.arcs,
      this.core,
      (place) => direct || (free === 'first' && pricesDiffer(this.core, place)),
    );
    this.reachability = new Reachability(this.arcs);
    const trees = several
      ? new BestTrees(this.core, foldLeaves(costed, isLeaf, false), settings)
      : new CheapestRoutes(this.core);
    this.build = (origin, isShared = false) => {
      const root = this.origins.root[origin];
      // A leaf spends its free hop on reaching its hub, and has no direct channel beyond it.
      const isPlace = origin < this.origins.placeCount;
      const freeArc = free === 'first' && !isPlace ? null : free;
      return trees instanceof BestTrees
        ? trees.from(root, { free: freeArc, direct: direct && isPlace }, isShared)
        : trees.from(root, freeArc === 'first', isShared);
    };

    const origins = this.origins.root.length;
    this.trees = new Array(origins).fill(null);
    const sample = this.estimateSize();
    this.complete = sample.bytes <= budgetBytes * (1 + BATCH_SHARE);
    this.bytes = this.complete ? sample.bytes : budgetBytes;
    this.tiedShare = sample.tiedShare;
    const keptShare = this.complete ? 1 : budgetBytes / sample.bytes;
    this.keptOrigins = Math.floor(origins * keptShare);
    const search = trees instanceof BestTrees ? 'best' : trees.kind;
    const times = routeTimes(this.core.arcs, search, { ...sample, keptShare }, CELLS_PER_BATCH);
    this.seconds = times.seconds;
    this.passSeconds = times.passSeconds;
    this.originsPerPiece = Math.ceil((origins * SECONDS_PER_PIECE) / this.seconds) || 1;
    // Routes that make a single piece are quicker to compute in each worker than to pass round.
    const pieces = Math.ceil(this.keptOrigins / this.originsPerPiece);
    this.count = pieces > 1 ? pieces : 0;
    this.lacking = [...indices(this.count)];
  }

  treeOf(origin: number, isShared = false): RouteTree {
    const tree = this.trees[origin] ?? this.build(origin, isShared);
    if (origin < this.keptOrigins) this.trees[origin] = tree;
    return tree;
  }

  missing(): number[] {
    this.lacking = this.lacking.filter((index) =>
      this.originsIn(index).some((origin) => !this.trees[origin]),
    );
    return this.lacking;
  }

  piece(index: number, isForOthers: boolean): RouteTree[] {
    return this.originsIn(index).map((origin) => this.treeOf(origin, isForOthers));
  }

  adopt(index: number, piece: RouteTree[]): void {
    this.originsIn(index).forEach((origin, i) => {
      this.trees[origin] = piece[i];
    });
  }

  private originsIn(piece: number): number[] {
    const first = piece * this.originsPerPiece;
    const length = Math.min(this.originsPerPiece, this.keptOrigins - first);
    return Array.from({ length }, (_, i) => first + i);
  }

  /** Scales a few trees by how many places each origin reaches. Every worker gets the same. */
  private estimateSize(): { bytes: number; vertices: number; tiedShare: number } {
    const { isLeaf, nodeAt } = this.core;
    const reached = this.reachability.reached(Float64Array.from(isLeaf, (leaf) => 1 - leaf));
    const spans = Array.from(this.origins.root, (root) => 1 + reached[nodeAt[root]]);
    const total = spans.reduce((sum, span) => sum + span, 0);
    const wide = [...spans.keys()].filter((origin) => spans[origin] * spans.length >= total);
    const step = Math.ceil(wide.length / SAMPLED_TREES);
    const sample = { span: 0, bytes: 0, vertices: 0, tied: 0 };
    for (let i = step >> 1; i < wide.length; i += step) {
      const tree = this.build(wide[i]);
      this.trees[wide[i]] = tree;
      sample.span += spans[wide[i]];
      sample.bytes += bytesOf(tree);
      sample.vertices += tree.place.length;
      sample.tied += tree.place.length - tree.size[0];
    }
    const scale = total / (sample.span || 1);
    const tiedShare = sample.tied / (sample.vertices || 1);
    return { bytes: sample.bytes * scale, vertices: sample.vertices * scale, tiedShare };
  }
}
