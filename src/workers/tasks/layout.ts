import type { Positions, Topology } from '../../engine/graph/topology';
import { layoutFrames } from '../../engine/layout/layout';

export async function arrange(
  topology: Topology,
  { headStartMs }: { headStartMs: number },
  report: (frame: Positions) => void,
): Promise<Positions> {
  const frames: Positions[] = [];
  for (const frame of layoutFrames(topology)) {
    report(frame);
    if (frames.push(frame) === 1) await new Promise((resume) => setTimeout(resume, headStartMs));
  }
  return frames[frames.length - 1];
}
