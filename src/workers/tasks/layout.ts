import type { Positions, Topology } from '../../engine/graph/topology';
import { adaptLayout } from '../../engine/layout/adapt';
import { layoutFrames } from '../../engine/layout/layout';
import { keptPart, type UsablePart, usableFrames } from '../../engine/layout/usablePart';
import { graphOf } from '../../engine/schemes/graphOf';
import type { Settings } from '../../engine/schemes/settings';

export async function arrange(
  topology: Topology,
  { headStartMs, earlier }: { headStartMs: number; earlier?: UsablePart },
  report: (frame: Positions) => void,
): Promise<Positions> {
  const adapted = earlier && adaptLayout(earlier, topology);
  return adapted ?? reportEach(layoutFrames(topology), headStartMs, report);
}

export async function arrangeUsable(
  topology: Topology,
  input: { routing: Settings; own: Positions | null; earlier?: UsablePart; headStartMs: number },
  report: (frame: UsablePart) => void,
): Promise<UsablePart> {
  const { routing, own, earlier, headStartMs } = input;
  const graph = graphOf(topology, routing);
  return keptPart(graph, own, earlier) ?? reportEach(usableFrames(graph), headStartMs, report);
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
