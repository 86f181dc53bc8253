import { sum } from '../arrays';

/** Centres for discs: the first in the middle, the others round it in rings, none overlapping. */
export function packDiscs(radii: number[]): [x: number, y: number][] {
  const centres: [number, number][] = radii.map(() => [0, 0]);
  const waiting = [...radii.keys()].slice(1).sort((a, b) => radii[a] - radii[b]);
  let inner = radii[0];
  while (waiting.length > 0) {
    const thickness = radii[waiting[waiting.length - 1]];
    const distance = inner + thickness;
    const ring: number[] = [];
    const angles: number[] = [];
    let free = 2 * Math.PI;
    while (waiting.length > 0) {
      const angle = 2 * Math.asin(radii[waiting[waiting.length - 1]] / distance);
      if (angle > free) break;
      free -= angle;
      angles.push(angle);
      ring.push(waiting.pop() as number);
    }
    const stretch = (2 * Math.PI) / sum(angles);
    let turned = (-stretch * angles[0]) / 2;
    ring.forEach((disc, i) => {
      const angle = turned + (stretch * angles[i]) / 2;
      centres[disc] = [distance * Math.cos(angle), distance * Math.sin(angle)];
      turned += stretch * angles[i];
    });
    inner = distance + thickness;
  }
  return centres;
}
