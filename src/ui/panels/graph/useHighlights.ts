import { useMemo } from 'react';
import { nodesOf } from '../../../engine/graph/nodeNames';
import type { Topology } from '../../../engine/graph/topology';
import type { Observation } from '../../../engine/model/observation';
import type { Mark, Path, Scene } from '../../kit/canvas/scene';
import { useAnalysis } from '../../workspace/analysisStore';
import { useOverlay } from './overlayStore';

/** The observed hops and the overlay, as node indices. */
export function useHighlights(
  topology: Topology,
  showsObservation: boolean,
): Required<Pick<Scene, 'paths' | 'marks' | 'token'>> {
  const { paths, marks, token, posterior } = useOverlay((state) => state.story ?? state);
  const trace = useOverlay((state) => state.trace);
  const selected = useAnalysis((state) => state.selected);
  const observation = showsObservation && !posterior ? selected?.observation : undefined;

  const drawn = useMemo(() => {
    const observed = observation ? [observedHops(observation)] : [];
    const layers = [...observed, { paths, marks }, ...(trace ? [trace] : [])];
    // A traced path would be lost among the others.
    const shown = trace?.paths.length ? [trace] : layers;
    return {
      paths: shown
        .flatMap((layer) => layer.paths)
        .flatMap((path) => {
          const nodes = nodesOf(topology, path.nodes);
          return nodes.length === path.nodes.length ? { ...path, nodes } : [];
        }),
      marks: shown
        .flatMap((layer) => layer.marks)
        .flatMap((mark) => nodesOf(topology, [mark.node]).map((node) => ({ ...mark, node }))),
    };
  }, [topology, observation, paths, marks, trace]);

  const travelling = useMemo(() => {
    const [from, to] = token ? nodesOf(topology, [token.from, token.to]) : [];
    return token && to !== undefined ? { ...token, from, to } : null;
  }, [topology, token]);

  return { ...drawn, token: travelling };
}

export function observedHops({ predecessor, first, last, successor }: Observation<string>) {
  const tone = 'adversary';
  const paths: Path<string>[] = [{ nodes: [predecessor, first], tone }];
  const marks: Mark<string>[] = [{ node: predecessor, tone: 'textMuted', caption: 'predecessor' }];
  if (last !== undefined && successor !== undefined) {
    paths.push({ nodes: [first, last], tone, dashed: true, strength: 0.3 });
    paths.push({ nodes: [last, successor], tone });
    marks.push({ node: successor, tone: 'textMuted', caption: 'successor' });
  }
  return { paths, marks };
}
