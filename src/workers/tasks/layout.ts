import type { Positions, Topology } from '../../engine/graph/topology';
import { layoutFrames } from '../../engine/layout/layout';
import { type UsablePart, usableFrames } from '../../engine/layout/usablePart';
import { graphOf } from '../../engine/schemes/graphOf';
import type { Settings } from '../../engine/schemes/settings';

export function arrange(
  topology: Topology,
  { headStartMs }: { headStartMs: number },
  report: (frame: Positions) => void,
): Promise<Positions> {
  return reportEach(layoutFrames(topology), headStartMs, report);
}

export function arrangeUsable(
  topology: Topology,
  input: { routing: Settings; own: Positions | null; headStartMs: number },
  report: (frame: UsablePart) => void,
): Promise<UsablePart> {
  const { routing, own, headStartMs } = input;
  return reportEach(usableFrames(graphOf(topology, routing), own), headStartMs, report);
}

async function reportEach<Frame>(
  frames: Iterable<Frame>,
  headStartMs: number,
  report: (frame: Frame) => void,
): Promise<Frame> {
  let last: Frame | undefined;
  for (const frame of frames) {
    report(frame);
    if (!last) await new Promise((resume) => setTimeout(resume, headStartMs));
    last = frame;
  }
  return last as Frame;
}
