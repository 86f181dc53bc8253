import { sum } from '../arrays';
import type { Positions } from '../graph/topology';
import { createRandom } from '../random';
import { componentsOf, type Skeleton } from './components';
import { Forces } from './forces';
import { packDiscs } from './pack';

/** Forces computed in a whole layout, which bounds its time at any size. */
const WORK_BUDGET = 150e6;
const MAX_STEPS = 400;
/** Forces computed between two frames. A small layout ends before its second. */
const WORK_PER_FRAME = 25e6;
const COMPONENT_MARGIN = 1;

/** A rough frame at once, then a few better ones. The last is the layout. */
export function* layoutFrames(topology: Skeleton): Generator<Positions> {
  const random = createRandom(0, 'layout');
  const parts = componentsOf(topology).map((component) => new Forces(component, random));
  const stepCost = sum(parts.map((part) => part.stepCost));
  const steps = Math.min(MAX_STEPS, Math.ceil(WORK_BUDGET / stepCost));
  const stepsPerFrame = Math.ceil(WORK_PER_FRAME / stepCost);
  for (let step = 0; step < steps; step++) {
    if (step % stepsPerFrame === 0) yield frameOf(parts, topology.ids.length);
    for (const part of parts) part.step(1 - step / steps);
  }
  yield frameOf(parts, topology.ids.length);
}

function frameOf(parts: Forces[], nodeCount: number): Positions {
  const pointsOfParts = parts.map((part) => [...part.points()]);
  const radii = pointsOfParts.map(
    (points) =>
      COMPONENT_MARGIN + points.reduce((most, [, x, y]) => Math.max(most, Math.hypot(x, y)), 0),
  );
  const positions = new Float32Array(2 * nodeCount);
  packDiscs(radii).forEach(([centreX, centreY], part) => {
    for (const [node, x, y] of pointsOfParts[part]) {
      positions[2 * node] = centreX + x;
      positions[2 * node + 1] = centreY + y;
    }
  });
  return positions;
}
