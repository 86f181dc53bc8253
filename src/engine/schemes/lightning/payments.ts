import { isSameObservation, type Observation } from '../../model/observation';
import type { Transaction, WeightedPath } from '../../model/view';
import { type Random, randomIndex, weightedIndex } from '../../random';
import { oriented } from './entryTable';
import type { ExitFinder } from './exits';
import { after, type RouteTree, stopAt } from './routeTree';
import type { Traffic } from './traffic';

/** Ties can make routes too many to list, so the search for them ends after this many hops. */
const MAX_HOPS_TRIED = 300_000;

/** What the adversaries see of a payment that has no padding. */
function observe(path: number[], { isAdversary, timelocks }: Traffic): Observation | null {
  const first = path.findIndex((node) => isAdversary[node]);
  const last = path.findLastIndex((node) => isAdversary[node]);
  if (first < 0) return null;
  return {
    predecessor: path[first - 1],
    first: path[first],
    last: path[last],
    successor: path[last + 1],
    ...(timelocks && { timelock: timelocks.remaining(path, last + 1) }),
  };
}

/**
 * The chance that a payment over this path is seen so, which only its padding leaves open. An
 * observation without a timelock stands for any.
 */
function chanceOf(observation: Observation, path: number[], traffic: Traffic): number {
  const unpadded = observe(path, traffic);
  if (
    !unpadded ||
    !isSameObservation({ ...unpadded, timelock: observation.timelock }, observation)
  ) {
    return 0;
  }
  if (observation.timelock === undefined) return 1;
  const pad = observation.timelock - (unpadded.timelock ?? 0);
  const padding = traffic.timelocks?.padding ?? 0;
  return pad >= 0 && pad <= padding ? 1 / (padding + 1) : 0;
}

/** Single payments of one node, read off its tree. */
export class Payments {
  private readonly tree: RouteTree;

  constructor(
    private readonly traffic: Traffic,
    private readonly sought: number,
  ) {
    this.tree = traffic.routes.treeOf(traffic.routes.origins.originOf[sought]);
  }

  draw(random: Random, blind: ExitFinder): Transaction {
    const { traffic, tree, sought } = this;
    const places: number[] = [];
    let ends = traffic.farEnds(tree.place[0], sought);
    const nearby = ends.reduce((total, { weight }) => total + weight, 0);
    if (random() * traffic.reached[sought] < nearby) places.push(tree.place[0]);
    else {
      const below = blind.follow(tree, 0, 1);
      for (let head = 0; head >= 0; ) head = this.drawInSegment(random, below, head, places);
      ends = traffic.farEnds(places[places.length - 1], sought);
    }
    const end = weightedIndex(
      random,
      ends.map(({ weight }) => weight),
    );
    const path = this.pathThrough(places, ends[end].node);
    const observation = observe(path, traffic);
    if (observation?.timelock !== undefined) {
      observation.timelock += randomIndex(random, 1 + (traffic.timelocks?.padding ?? 0));
    }
    return { path, sought, ending: 'delivered', observation };
  }

  /** Extends `places` to where the payment ends or leaves the segment; returns the next, or -1. */
  private drawInSegment(
    random: Random,
    segmentWeight: Float64Array,
    head: number,
    places: number[],
  ) {
    const { place, size, target, shares } = this.tree;
    const { endWeight } = this.traffic;
    const chances = new Float64Array(size[head]);
    for (let vertex = Math.max(head, 1); vertex < head + size[head]; vertex++) {
      const link = place[vertex] - endWeight.length;
      const next = link < 0 ? vertex : target[vertex];
      const weight = link < 0 || size[next] === 1 ? endWeight[place[next]] : segmentWeight[next];
      chances[vertex - head] = weight * (link < 0 ? stopAt(this.tree, vertex) : shares[link]);
    }
    const chosen = head + weightedIndex(random, chances);
    for (let vertex = head; vertex < chosen; ) {
      const next = after(this.tree, vertex, endWeight.length);
      if (next > chosen) places.push(place[vertex++]);
      else vertex = next;
    }
    if (place[chosen] >= endWeight.length) return target[chosen];
    places.push(place[chosen]);
    return -1;
  }

  /** The likeliest routes that cause the observation. */
  causing(observation: Observation, limit: number): WeightedPath[] {
    const { traffic, sought } = this;
    const { place, size, target, shares } = this.tree;
    const { nodeAt } = traffic.routes.core;
    const { first } = oriented(traffic.routes, observation);
    const found: WeightedPath[] = [];
    const places: number[] = [];
    const stack = [{ vertex: 0, depth: 0, share: 1, seen: false }];
    for (let tried = 0; stack.length > 0 && tried < MAX_HOPS_TRIED; tried++) {
      const { vertex, depth, share, seen: seenBefore } = stack.pop() as (typeof stack)[0];
      const seen = seenBefore || traffic.isAdversaryAt[place[vertex]] === 1;
      if (seen && !seenBefore && nodeAt[place[vertex]] !== first) continue;
      places.length = depth;
      places.push(place[vertex]);
      for (const { node, weight } of seen ? traffic.farEnds(place[vertex], sought) : []) {
        const path = this.pathThrough(places, node);
        const taken = (share * stopAt(this.tree, vertex) * weight) / traffic.reached[sought];
        const probability = taken * chanceOf(observation, path, traffic);
        if (probability > 0) found.push({ path, probability });
      }
      for (
        let child = vertex + 1;
        child < vertex + size[vertex];
        child = after(this.tree, child, nodeAt.length)
      ) {
        const link = place[child] - nodeAt.length;
        const onward = link < 0 ? share : share * shares[link];
        stack.push({
          vertex: link < 0 ? child : target[child],
          depth: depth + 1,
          share: onward,
          seen,
        });
      }
    }
    return found.sort((a, b) => b.probability - a.probability).slice(0, limit);
  }

  /** The nodes of a payment, from its sender, with the leaves at either end put back. */
  private pathThrough(places: number[], farEnd: number): number[] {
    const { core, backwards } = this.traffic.routes;
    const path = places.map((place) => core.nodeAt[place]);
    if (core.isLeaf[this.sought]) path.unshift(this.sought);
    if (core.isLeaf[farEnd]) path.push(farEnd);
    return backwards ? path.reverse() : path;
  }
}
