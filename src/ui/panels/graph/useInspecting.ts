import { useState } from 'react';
import { nodesOf } from '../../../engine/graph/nodeNames';
import type { Topology } from '../../../engine/graph/topology';
import { useScreen, useWorkspace } from '../../workspace/workspace';

/** The node that is looked at, how it is shown, and whether a click looks or picks. */
export function useInspecting(topology: Topology, isOffered: boolean) {
  const { screen } = useWorkspace();
  const id = useScreen(({ inspected }) => inspected);
  const [isOn, setOn] = useState(false);
  const [neighbourhood, setNeighbourhood] = useState<'peers' | 'routes' | null>(null);
  const [node = null] = isOffered && id !== null ? nodesOf(topology, [id]) : [];
  return {
    node,
    isOn: isOn && isOffered,
    setOn,
    neighbourhood: node === null ? null : neighbourhood,
    setNeighbourhood,
    inspect(inspected: string | null) {
      screen.setState({ inspected });
      if (inspected === null) setNeighbourhood(null);
    },
  };
}
