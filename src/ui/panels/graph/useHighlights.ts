import { useMemo } from 'react';
import { nodesOf } from '../../../engine/graph/nodeNames';
import type { Topology } from '../../../engine/graph/topology';
import type { Observation } from '../../../engine/model/observation';
import type { Mark, Path, Scene } from '../../kit/canvas/scene';
import { usePosterior } from '../../workspace/queries/observations';
import type { Overlay } from '../../workspace/screen';
import { useScreen } from '../../workspace/workspace';

/** The observed hops, the overlay and the node that is looked at, as node indices. */
export function useHighlights(
  topology: Topology,
  showsObservation: boolean,
  inspected: number | null,
): Required<Pick<Scene, 'paths' | 'marks' | 'token'>> {
  const overlay = useScreen(({ story, page }) => story ?? page);
  const { paths, marks, token, posterior } = overlay ?? {};
  const pointed = useScreen((screen) => screen.pointed);
  const { shown, isStale } = usePosterior();
  const observation = showsObservation && !posterior && !isStale ? shown?.input.observation : null;

  const highlights = useMemo(() => {
    const observed = observation ? [observedHops(observation)] : [];
    const ringed: Overlay =
      inspected === null ? {} : { marks: [{ node: topology.ids[inspected], tone: 'accent' }] };
    const layers = [addedEdges(topology), ringed, ...observed, { paths, marks }, pointed ?? {}];
    // A traced path would be lost among the others.
    const drawn = pointed?.paths?.length ? [pointed] : layers;
    return {
      paths: drawn
        .flatMap((layer) => layer.paths ?? [])
        .flatMap((path) => {
          const nodes = nodesOf(topology, path.nodes);
          return nodes.length === path.nodes.length ? { ...path, nodes } : [];
        }),
      marks: drawn
        .flatMap((layer) => layer.marks ?? [])
        .flatMap((mark) => nodesOf(topology, [mark.node]).map((node) => ({ ...mark, node }))),
    };
  }, [topology, observation, paths, marks, pointed, inspected]);

  const travelling = useMemo(() => {
    const [from, to] = token ? nodesOf(topology, [token.from, token.to]) : [];
    return token && to !== undefined ? { ...token, from, to } : null;
  }, [topology, token]);

  return { ...highlights, token: travelling };
}

/** Channels that the scenario adds between the network's own nodes. */
function addedEdges({ ids, source, target, added }: Topology): Overlay {
  if (!added) return {};
  const edges = [...source.subarray(added.firstEdge).keys()].map((at) => added.firstEdge + at);
  const paths = edges
    .filter((edge) => source[edge] < target[edge] && target[edge] < added.firstNode)
    .map((edge): Path<string> => {
      return { nodes: [ids[source[edge]], ids[target[edge]]], tone: 'success', noArrows: true };
    });
  return { paths };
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
