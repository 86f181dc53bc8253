import { type ReactNode, useState } from 'react';
import { SMALL_NODES } from '../../../engine/networks/carryAdversaries';
import { type JobView, StatusLine } from '../../workspace/jobs';
import { usePositions, useUsablePart } from '../../workspace/queries/layout';
import { useNetwork } from '../../workspace/queries/network';
import { useScreen } from '../../workspace/workspace';
import { LoadStatus } from '../network/LoadStatus';
import { DrawnNetwork } from './DrawnNetwork';
import { useChosenLooks } from './useLooks';
import styles from './view.module.css';

interface NetworkViewProps {
  /** Leaves only the network and its legend. */
  hideTools?: boolean;
  /** Offers the editor, but no choice of mode or colouring. */
  editOnly?: boolean;
  /** Offers a node's card and neighbourhood, and opens a large network on what takes part. */
  isForBrowsing?: boolean;
  /** A bar over the bottom of the canvas; under it, if the bar has `data-docked`. */
  children?: ReactNode;
}

/** The scenario's network, with its adversaries and its results. */
export function NetworkView(props: NetworkViewProps) {
  const { hideTools = false, editOnly = false, isForBrowsing = false, children } = props;
  const { loaded } = useNetwork();
  const looks = useChosenLooks();
  const [showsIdle, setShowsIdle] = useState(false);
  const isPlayingBack = useScreen(({ story }) => story !== null);
  const wantsEditing = useScreen((state) => state.isEditing) || editOnly;
  const isEditing = wantsEditing && !hideTools && !isPlayingBack;
  const isLarge = isForBrowsing && (loaded?.topology.ids.length ?? 0) >= SMALL_NODES;

  const wantsPart = isLarge && !showsIdle && !isEditing;
  const usable = useUsablePart(wantsPart);
  // Where nothing takes part, or that cannot be told, the whole network is better than none.
  const isPart = wantsPart && usable.part?.source.length !== 0 && usable.layout.status !== 'failed';
  const whole = usePositions({ isShown: !isPart });
  const part = isPart ? usable.part : null;
  const { layout } = isPart ? usable : whole;
  const positions = isPart ? part?.positions : whole.positions;
  return (
    <div className={styles.view} data-canvas-frame data-large={isLarge}>
      {loaded && positions ? (
        <DrawnNetwork
          {...{ loaded, positions, part, looks, hideTools, isEditing, isLarge, isForBrowsing }}
          {...{ showsIdle, setShowsIdle }}
          showsChoices={!hideTools && !editOnly && !isPlayingBack}
          layingOut={layout.status === 'running'}
        >
          {children}
        </DrawnNetwork>
      ) : (
        <Waiting layout={layout} />
      )}
    </div>
  );
}

function Waiting({ layout }: { layout: JobView<unknown> }) {
  const { loaded } = useNetwork();
  return (
    <div className={styles.waiting}>
      {loaded ? <StatusLine job={layout} doing="Laying out the network" /> : <LoadStatus />}
    </div>
  );
}
