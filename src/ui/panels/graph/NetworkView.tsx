import { lazy, type ReactNode, Suspense, useEffect, useMemo, useRef, useState } from 'react';
import { grownPositions } from '../../../engine/graph/growth';
import { nodeNames, nodesOf } from '../../../engine/graph/nodeNames';
import type { Positions } from '../../../engine/graph/topology';
import type { LoadedNetwork } from '../../../workers/jobs/loadNetwork';
import { type CanvasHandle, GraphCanvas } from '../../kit/canvas/GraphCanvas';
import { outlineOf } from '../../kit/canvas/outline';
import { Badge, notify, optionsOf, Segmented, Select } from '../../kit/controls';
import { type JobView, StatusLine } from '../../workspace/jobs';
import { useAdversaries } from '../../workspace/queries/adversaries';
import { usePositions } from '../../workspace/queries/layout';
import { useNetwork, useTopology } from '../../workspace/queries/network';
import { useScreen, useShownOverlay, useWorkspace } from '../../workspace/workspace';
import { type Editing, frameOf } from '../editor/editing';
import { LoadStatus } from '../network/LoadStatus';
import { Legend, legendOf } from './Legend';
import { COLOURINGS, type ColourBy, useColouring } from './useColouring';
import { useHighlights } from './useHighlights';
import { useIdleNodes } from './useIdleNodes';
import { usePrivacyGraph } from './usePrivacyGraph';
import styles from './view.module.css';

const Editor = lazy(async () => ({ default: (await import('../editor/Editor')).Editor }));

const MODES = optionsOf({ pick: 'Pick adversaries', edit: 'Edit' });
export const PICKING_HINT = 'Click a node to make it an adversary, or honest again.';
const WHY_IDLE = 'it has no edge that is usable with these settings';

interface NetworkViewProps {
  /** Leaves only the network and its legend. */
  hideTools?: boolean;
  /** Offers the editor, but no choice of mode or colouring. */
  editOnly?: boolean;
  /** A bar over the bottom of the canvas; under it, if the bar has `data-docked`. */
  children?: ReactNode;
}

/** The scenario's network, with its adversaries and its results. */
export function NetworkView({ hideTools = false, editOnly, children }: NetworkViewProps) {
  const { loaded } = useNetwork();
  const { positions, layout } = usePositions();
  const [colourBy, setColourBy] = useState<ColourBy>('posterior');
  return (
    <div className={styles.view} data-canvas-frame>
      {loaded && positions ? (
        <DrawnNetwork
          {...{ loaded, positions, hideTools, editOnly, colourBy }}
          layingOut={layout.status === 'running'}
          onColourBy={setColourBy}
        >
          {children}
        </DrawnNetwork>
      ) : (
        <Waiting layout={layout} />
      )}
    </div>
  );
}

function Waiting({ layout }: { layout: JobView<Positions> }) {
  const { loaded } = useNetwork();
  return (
    <div className={styles.waiting}>
      {loaded ? <StatusLine job={layout} doing="Laying out the network" /> : <LoadStatus />}
    </div>
  );
}

interface DrawnNetworkProps extends NetworkViewProps {
  loaded: LoadedNetwork;
  positions: Positions;
  layingOut: boolean;
  colourBy: ColourBy;
  onColourBy(by: ColourBy): void;
}

function DrawnNetwork(props: DrawnNetworkProps) {
  const { loaded, layingOut, hideTools, editOnly, colourBy, onColourBy, children } = props;
  const { synthetic, title } = loaded;
  const { screen } = useWorkspace();
  const canvas = useRef<CanvasHandle>(null);
  const isPlayingBack = useScreen(({ story }) => story !== null);
  const showsChoices = !hideTools && !editOnly && !isPlayingBack;
  const wantsEditing = useScreen((state) => state.isEditing) || editOnly === true;
  const isEditing = wantsEditing && !hideTools && !isPlayingBack;
  const offeredPicker = useShownOverlay('picker');
  const picker = isEditing ? null : offeredPicker;
  const grown = useTopology() ?? loaded.topology;
  // The editor works on the network itself, without what the scenario adds to it.
  const topology = isEditing ? loaded.topology : grown;
  const positions = grownPositions(topology, props.positions);
  const [lent, lendEditing] = useState<Editing | null>(null);
  const editing = lent?.topology === topology ? lent : null;
  const { ids: adversaryIds, toggle: toggleAdversary } = useAdversaries();
  const adversaries = useMemo(() => nodesOf(topology, adversaryIds), [topology, adversaryIds]);
  const colouring = useColouring(topology, colourBy);
  const showsHops = colouring.by === 'posterior' && !isEditing;
  const highlights = useHighlights(topology, showsHops);
  const privacyGraph = usePrivacyGraph(topology, !isEditing);
  const idle = useIdleNodes(topology, !isEditing);
  const legend = legendOf({
    ...{ colouring, privacyGraph, idle },
    showsHops: showsHops && highlights.paths.some(({ tone }) => tone === 'adversary'),
  });
  const closeUp = useShownOverlay('closeUp');
  useEffect(() => canvas.current?.stage?.closeIn(closeUp ?? []), [closeUp]);

  const pick = (node: number) => {
    if (idle?.[node] && !adversaries.includes(node)) {
      notify(`${nodeNames(topology)[node]} takes no part: ${WHY_IDLE}.`);
    } else (picker?.onPick ?? toggleAdversary)(topology.ids[node]);
  };
  const describeNode = (node: number) => {
    if (idle?.[node]) return [`Takes no part: ${WHY_IDLE}`];
    return adversaries.includes(node) ? [] : colouring.describeNode(node);
  };
  const hint = editing?.hint ?? picker?.hint ?? PICKING_HINT;
  return (
    <>
      <GraphCanvas
        ref={canvas}
        label="Network"
        {...{ topology, adversaries, idle, privacyGraph, legend, describeNode, hideTools }}
        positions={editing?.preview ?? positions}
        frame={frameOf(props.positions)}
        shading={colouring.shading}
        paths={editing?.paths ?? highlights.paths}
        marks={editing?.marks ?? highlights.marks}
        token={highlights.token}
        caption={synthetic && !/synthetic/i.test(title) ? `${title} (synthetic)` : title}
        gestures={editing?.gestures}
        onNodeClick={editing?.onNodeClick ?? pick}
      />
      {topology.ids.length === 0 && (
        <p className={styles.blank}>
          {isEditing
            ? 'Click anywhere to add a node.'
            : 'This network is empty. Choose Edit to draw.'}
        </p>
      )}
      <div className={styles.top}>
        <div className={styles.row} data-covers>
          {showsChoices && (
            <Segmented
              label="Mode"
              value={isEditing ? 'edit' : 'pick'}
              options={MODES}
              onChange={(mode) => screen.setState({ isEditing: mode === 'edit' })}
            />
          )}
          {synthetic && <Badge tone="warning">Synthetic</Badge>}
          {layingOut && <Badge>Laying out…</Badge>}
          {showsChoices && (
            <span className={styles.colourBy}>
              <span aria-hidden>Colour by</span>
              <Select
                label="Colour by"
                value={colourBy}
                options={optionsOf(COLOURINGS)}
                onChange={onColourBy}
              />
            </span>
          )}
        </div>
        <Suspense>
          {isEditing && <Editor {...{ topology, positions, canvas }} lend={lendEditing} />}
        </Suspense>
        {(!hideTools || picker) && hint && (
          <p className={styles.hint} data-covers>
            {hint}
          </p>
        )}
      </div>
      <div className={styles.bottom} data-beside-zoom={!hideTools}>
        <Legend
          entries={legend}
          colouring={colouring}
          allEdgesDrawn={outlineOf(topology).complete}
        />
        {children && !isEditing && (
          <div className={styles.bar} data-covers>
            {children}
          </div>
        )}
      </div>
    </>
  );
}
