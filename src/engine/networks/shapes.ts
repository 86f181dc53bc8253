import type { Positions } from '../graph/topology';

/** Clockwise from the top of the unit circle. */
export function circle(count: number): Positions {
  const positions = new Float32Array(2 * count);
  for (let node = 0; node < count; node++) {
    positions[2 * node] = Math.sin((2 * Math.PI * node) / count);
    positions[2 * node + 1] = Math.cos((2 * Math.PI * node) / count);
  }
  return positions;
}

/** Row by row from the top left. */
export function lattice(width: number, height: number): Positions {
  return new Float32Array(2 * width * height).map((_, i) =>
    i % 2 === 0 ? (i >> 1) % width : height - Math.floor((i >> 1) / width),
  );
}
