import { lazy, type ReactNode, Suspense, useEffect, useMemo, useRef, useState } from 'react';
import { sum } from '../../../engine/arrays';
import { counted } from '../../../engine/format';
import { grownPositions } from '../../../engine/graph/growth';
import { nameIn, nodesOf } from '../../../engine/graph/nodeNames';
import type { Positions } from '../../../engine/graph/topology';
import type { UsablePart } from '../../../engine/layout/usablePart';
import type { LoadedNetwork } from '../../../workers/jobs/loadNetwork';
import { type CanvasHandle, GraphCanvas } from '../../kit/canvas/GraphCanvas';
import { outlineOf } from '../../kit/canvas/outline';
import { useBoxSize } from '../../kit/charts/useBoxSize';
import { Badge, notify, optionsOf, Segmented } from '../../kit/controls';
import { useAdversaries } from '../../workspace/queries/adversaries';
import { useDock } from '../../workspace/queries/dock';
import { useTopology } from '../../workspace/queries/network';
import { useShownOverlay, useWorkspace } from '../../workspace/workspace';
import { type Editing, frameOf } from '../editor/editing';
import { NodeSearch } from '../setup/NodeSearch';
import type { Diagram } from './diagram';
import { Legend, legendOf } from './Legend';
import { LookChoices } from './LookChoices';
import { placeOutline, stretchFor, usableOutline } from './usableScene';
import { POSTERIOR } from './useColouring';
import { useHighlights } from './useHighlights';
import { useIdleNodes } from './useIdleNodes';
import { useInspecting } from './useInspecting';
import { type useChosenLooks, useLooks } from './useLooks';
import { usePrivacyGraph } from './usePrivacyGraph';
import styles from './view.module.css';

const Editor = lazy(async () => ({ default: (await import('../editor/Editor')).Editor }));
const NodeCard = lazy(() => import('../card/NodeCard'));
const Neighbourhood = lazy(() => import('./Neighbourhood'));

const MODES = optionsOf({ pick: 'Pick adversaries', inspect: 'Inspect', edit: 'Edit' });
export const PICKING_HINT = 'Click a node to make it an adversary, or honest again.';
const INSPECTING_HINT = 'Click a node to look at it. Nothing changes.';
const WHY_IDLE = 'it has no edge that is usable with these settings';

interface DrawnNetworkProps {
  loaded: LoadedNetwork;
  positions: Positions;
  /** Set when only what takes part is drawn. */
  part: UsablePart | null;
  looks: ReturnType<typeof useChosenLooks>;
  layingOut: boolean;
  hideTools: boolean;
  showsChoices: boolean;
  isEditing: boolean;
  isLarge: boolean;
  isForBrowsing: boolean;
  showsIdle: boolean;
  setShowsIdle(shows: boolean): void;
  children?: ReactNode;
}

export function DrawnNetwork(props: DrawnNetworkProps) {
  const { loaded, part, hideTools, showsChoices, isEditing, isLarge, children } = props;
  const { synthetic, title } = loaded;
  const { screen } = useWorkspace();
  const canvas = useRef<CanvasHandle>(null);
  const [canvasBox, size] = useBoxSize();
  const offeredPicker = useShownOverlay('picker');
  const picker = isEditing ? null : offeredPicker;
  const grown = useTopology() ?? loaded.topology;
  // The editor works on the network itself, without what the scenario adds to it.
  const topology = isEditing ? loaded.topology : grown;
  const allPositions = grownPositions(topology, props.positions);
  const [lent, lendEditing] = useState<Editing | null>(null);
  const editing = lent?.topology === topology ? lent : null;
  const { ids: adversaryIds, toggle: toggleAdversary } = useAdversaries();
  const adversaries = useMemo(() => nodesOf(topology, adversaryIds), [topology, adversaryIds]);

  const mapOutline = useMemo(
    () => (part ? usableOutline(topology, part) : outlineOf(topology)),
    [topology, part],
  );
  // A crowd has no shape to keep, unless its file gave it one. The editor moves the true positions.
  const isBrowsedMap = part !== null || (isLarge && !isEditing);
  const isStretched = isBrowsedMap && !mapOutline.isSmall && (synthetic || !loaded.positions);
  const stretch = isStretched && size ? stretchFor(size) : 1;
  const positions = useMemo(
    () => (isBrowsedMap ? placeOutline(mapOutline, allPositions, stretch) : allPositions),
    [isBrowsedMap, mapOutline, allPositions, stretch],
  );

  const inspecting = useInspecting(topology, props.isForBrowsing && showsChoices && !isEditing);
  const { node: inspected, neighbourhood } = inspecting;
  const [lentDiagram, lendDiagram] = useState<Diagram | null>(null);
  const diagram = neighbourhood && lentDiagram?.topology === topology ? lentDiagram : null;
  const hasTable = useDock().tab !== null;
  const isBrowsing =
    isLarge || (props.isForBrowsing && (hasTable || inspected !== null || inspecting.isOn));

  const { colouring, outline, choices } = useLooks(topology, mapOutline, props.looks, {
    isLarge,
    offersColumns: isBrowsing && !isEditing,
  });
  const showsHops = colouring.by === POSTERIOR && !isEditing && !diagram;
  const highlights = useHighlights(topology, showsHops, inspected);
  const paths = editing?.paths ?? diagram?.paths ?? highlights.paths;
  const privacyGraph = usePrivacyGraph(topology, !isEditing && !diagram);
  const idle = useIdleNodes(!isEditing);
  const idleCount = useMemo(() => (idle ? sum(idle) : 0), [idle]);
  const hopLabel = diagram ? 'At or past an adversary' : showsHops ? 'Observed hop' : null;
  const legend = legendOf({
    ...{ colouring, privacyGraph },
    idleCount: part || diagram ? 0 : idleCount,
    hopLabel: paths.some(({ tone }) => tone === 'adversary') ? hopLabel : null,
  });

  const closeUp = useShownOverlay('closeUp');
  const isMap = diagram === null;
  // biome-ignore lint/correctness/useExhaustiveDependencies: the view follows a node that has moved
  useEffect(() => {
    const stage = canvas.current?.stage;
    if (inspected !== null) stage?.centreOn(inspected);
    else stage?.closeIn(closeUp ?? []);
  }, [closeUp, inspected, isMap, (closeUp || inspected !== null) && positions]);

  const pick = (node: number) => {
    const id = topology.ids[node];
    if (inspecting.isOn && !picker?.onPick) inspecting.inspect(id);
    else if (idle?.[node] && !adversaries.includes(node)) {
      notify(`${nameIn(topology, topology.ids[node])} takes no part: ${WHY_IDLE}.`);
    } else (picker?.onPick ?? toggleAdversary)(id);
  };
  const describeNode = (node: number) => {
    if (idle?.[node]) return [`Takes no part: ${WHY_IDLE}`];
    return adversaries.includes(node) ? [] : colouring.describeNode(node);
  };
  const usualHint = diagram?.remark ?? (inspecting.isOn ? INSPECTING_HINT : PICKING_HINT);
  const hint = editing?.hint ?? picker?.hint ?? usualHint;
  const caption = synthetic && !/synthetic/i.test(title) ? `${title} (synthetic)` : title;
  return (
    <>
      <div ref={canvasBox} className={styles.canvas} data-diagram={!isMap}>
        <GraphCanvas
          ref={canvas}
          label="Network"
          {...{ topology, adversaries, idle, privacyGraph, legend, describeNode, paths }}
          hideTools={hideTools || !isMap}
          spotlit={inspected}
          positions={editing?.preview ?? diagram?.positions ?? positions}
          outline={diagram?.outline ?? outline}
          extent={diagram?.extent ?? (isStretched ? positions : undefined)}
          frame={diagram ?? (isBrowsedMap ? positions : frameOf(props.positions))}
          shading={colouring.shading}
          marks={editing?.marks ?? highlights.marks}
          token={highlights.token}
          caption={diagram ? `${caption}. ${diagram.remark}` : caption}
          gestures={editing?.gestures}
          onNodeClick={editing?.onNodeClick ?? pick}
        />
      </div>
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
              value={isEditing ? 'edit' : inspecting.isOn ? 'inspect' : 'pick'}
              options={MODES.filter(({ value }) => isBrowsing || value !== 'inspect')}
              onChange={(mode) => {
                screen.setState({ isEditing: mode === 'edit' });
                inspecting.setOn(mode === 'inspect');
              }}
            />
          )}
          {synthetic && <Badge tone="warning">Synthetic</Badge>}
          {props.layingOut && !isLarge && <Badge>Laying out…</Badge>}
          {showsChoices && <LookChoices {...choices} />}
        </div>
        <Suspense>
          {isEditing && <Editor {...{ topology, positions, canvas }} lend={lendEditing} />}
        </Suspense>
        <div className={styles.hints}>
          {inspecting.isOn && (
            <div className={styles.search} data-covers>
              <NodeSearch
                label="Find a node to look at"
                marked={[]}
                onChoose={inspecting.inspect}
              />
            </div>
          )}
          {(!hideTools || picker) && hint && (
            <p className={styles.hint} data-covers>
              {hint}
            </p>
          )}
          {props.layingOut && isLarge && <Badge>Laying out…</Badge>}
          {isLarge && showsChoices && !diagram && idleCount > 0 && (
            <label className={styles.idleSwitch} data-covers>
              <input
                type="checkbox"
                checked={props.showsIdle}
                onChange={(event) => props.setShowsIdle(event.target.checked)}
              />
              Show {counted(idleCount, 'idle node')}
            </label>
          )}
        </div>
      </div>
      <div className={styles.bottom} data-beside-zoom={!hideTools && isMap}>
        <Legend entries={legend} colouring={colouring} allEdgesDrawn={!isMap || outline.complete} />
        {children && !isEditing && (
          <div className={styles.bar} data-covers>
            {children}
          </div>
        )}
      </div>
      <Suspense>
        {inspected !== null && (
          <NodeCard
            {...{ topology, neighbourhood }}
            node={inspected}
            onNeighbourhood={inspecting.setNeighbourhood}
            onInspect={inspecting.inspect}
          />
        )}
      </Suspense>
      <Suspense>
        {inspected !== null && neighbourhood && size && (
          <Neighbourhood
            {...{ topology, adversaries, size }}
            node={inspected}
            of={neighbourhood}
            lend={lendDiagram}
          />
        )}
      </Suspense>
    </>
  );
}
