import fc from 'fast-check';
import { expect, test } from 'vitest';
import { adaptLayout } from '../../src/engine/layout/adapt';
import { layoutFrames } from '../../src/engine/layout/layout';
import { packDiscs } from '../../src/engine/layout/pack';
import { generate, parseSpec } from '../../src/engine/networks/generators';
import { topologyOf } from '../support/topologies';

const layout = (topology) => [...layoutFrames(topology)].at(-1);
const generated = (spec) => generate(parseSpec(spec), 1).topology;
const pointsOf = (topology, positions = layout(topology)) =>
  topology.ids.map((_, node) => [positions[2 * node], positions[2 * node + 1]]);

function crossings(topology) {
  const points = pointsOf(topology);
  const edges = Array.from(topology.source, (from, e) => [
    points[from],
    points[topology.target[e]],
  ]);
  const side = ([a, b], c) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
  const splits = (edge, [c, d]) => side(edge, c) * side(edge, d) < 0;
  return edges.flatMap((a) => edges.filter((b) => splits(a, b) && splits(b, a))).length / 2;
}

test.each(['ring:60', 'grid:9:6', 'grid:30:1', 'star:150'])('%s has no crossing', (spec) => {
  expect(crossings(generated(spec))).toBe(0);
});

test('every node gets a point of its own, whatever the order of the file', () => {
  const id = fc.integer({ min: 0, max: 14 }).map(String);
  fc.assert(
    fc.property(fc.array(fc.tuple(id, id), { maxLength: 25 }), (edges) => {
      const placed = (list) => {
        const topology = topologyOf(list);
        return new Map(pointsOf(topology).map((point, node) => [topology.ids[node], point]));
      };
      const points = placed(edges);
      expect([...points.values()].flat().every(Number.isFinite)).toBe(true);
      expect(new Set([...points.values()].map(String)).size).toBe(points.size);
      expect(placed(edges.toReversed())).toEqual(points);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test('a larger network streams a few frames, and keeps neighbours close', () => {
  const topology = generated('scale-free:2000:1');
  const frames = [...layoutFrames(topology)];
  expect(frames.length).toBeGreaterThan(2);
  expect(frames.length).toBeLessThan(10);
  const points = pointsOf(topology, frames.at(-1));
  const median = (partnerOf) =>
    Array.from(topology.source, (from, edge) =>
      Math.hypot(...points[from].map((value, axis) => value - points[partnerOf(edge)][axis])),
    ).sort((a, b) => a - b)[1000];
  const anyNode = (edge) => (edge * 7919) % 2000;
  expect(median((edge) => topology.target[edge])).toBeLessThan(median(anyNode) / 10);
});

test('packed components never overlap', () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 1, max: 40 }), { maxLength: 60 }), (radii) => {
      const centres = packDiscs(radii);
      const overlaps = centres.some(([x, y], a) =>
        centres
          .slice(0, a)
          .some(([u, v], b) => Math.hypot(x - u, y - v) < radii[a] + radii[b] - 1e-9),
      );
      expect(overlaps).toBe(false);
    }),
    { seed: 1 },
  );
});

/** A line with its nodes ten apart, of which the first `count` were drawn. */
const drawnLine = (count, nodes) => ({
  source: Int32Array.from({ length: count - 1 }, (_, node) => node),
  target: Int32Array.from({ length: count - 1 }, (_, node) => node + 1),
  positions: new Float32Array(2 * nodes).map((_, at) => (at % 2 || at >= 2 * count ? 0 : 5 * at)),
});

test('a like picture keeps its nodes in place, with newcomers by their neighbours or at the rim', () => {
  const [earlier, { source, target }] = [drawnLine(20, 23), drawnLine(22, 23)];
  const skeleton = { ids: Array(23).fill(''), source, target };
  const points = pointsOf(skeleton, adaptLayout(earlier, skeleton));
  expect(points.slice(0, 20)).toEqual(pointsOf(skeleton, earlier.positions).slice(0, 20));
  for (const node of [20, 21]) {
    const gap = Math.hypot(...points[node].map((at, axis) => at - points[node - 1][axis]));
    expect(gap).toBeGreaterThan(0.9);
    expect(gap).toBeLessThan(2);
  }
  expect(Math.hypot(...points[22])).toBeGreaterThan(190);
});

test.each([
  [20, 26, false],
  [20, 25, true],
  [20, 10, true],
  [20, 9, false],
])('a picture of %i nodes suits one of %i: %s', (before, after, suits) => {
  const skeleton = { ids: Array(30).fill(''), ...drawnLine(after, 30) };
  const nodes = Int32Array.from({ length: after }, (_, node) => node);
  expect(adaptLayout(drawnLine(before, 30), skeleton, nodes) !== null).toBe(suits);
});
