import fc from 'fast-check';
import { expect, test } from 'vitest';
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
