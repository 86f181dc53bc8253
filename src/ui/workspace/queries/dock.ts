import { SMALL_NODES } from '../../../engine/networks/carryAdversaries';
import { useHeld } from '../jobs';
import type { ScreenState } from '../screen';
import { useScreen, useWorkspace } from '../workspace';
import { useNetwork } from './network';

/** What is shown under the network. A large one opens with its table, and a small one with nothing. */
export function useDock() {
  const { screen } = useWorkspace();
  const asked = useScreen(({ dock }) => dock);
  // The player takes the table's place.
  const isPlayingBack = useScreen(({ story }) => story !== null);
  const { loaded, status } = useNetwork();
  const isLarge = useHeld(loaded && loaded.topology.ids.length >= SMALL_NODES, status) ?? false;
  const wanted = asked ?? (isLarge ? 'nodes' : 'closed');
  const offered = wanted === 'observations' && !isLarge ? 'nodes' : wanted;
  const tab = offered === 'closed' ? null : offered;
  return {
    tab,
    isAsked: asked !== null && tab !== null,
    /** On a large network no one observation matters much, so their list goes behind the table. */
    holdsObservations: isLarge && tab !== null && !isPlayingBack,
    show: (dock: ScreenState['dock']) => screen.setState({ dock }),
  };
}
