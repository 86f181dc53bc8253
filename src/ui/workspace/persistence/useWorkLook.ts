import { useEffect } from 'react';
import { useStore } from 'zustand';
import { miniatureOf } from '../../../engine/layout/miniature';
import { describeSize } from '../../../engine/networks/networkSize';
import { usePositions } from '../queries/layout';
import { useNetwork } from '../queries/network';
import { autosave, ownWorkspace } from './ownWork';

/** Keeps the title, size and picture by which Recent work shows the user's own work. */
export function useWorkLook(): void {
  const id = useStore(ownWorkspace.state, (state) => state.id);
  const { topology, title } = useNetwork().loaded ?? {};
  const { layout, positions } = usePositions();
  const placed = layout.status === 'running' ? null : positions;
  useEffect(() => {
    if (!topology || title === undefined) return;
    // In a task of its own, since an edit of a large network has enough to do.
    const timer = setTimeout(() => {
      const miniature = placed ? miniatureOf(topology, placed).miniature : undefined;
      autosave.describe(id, { name: title, size: describeSize(topology), miniature });
    });
    return () => clearTimeout(timer);
  }, [id, topology, title, placed]);
}
