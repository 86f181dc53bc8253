import { Maximize, Minus, Plus } from 'lucide-react';
import {
  type KeyboardEvent,
  type Ref,
  useEffectEvent,
  useId,
  useImperativeHandle,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from 'react';
import { counted } from '../../../engine/format';
import { nodeNames, nodesOf } from '../../../engine/graph/nodeNames';
import type { Topology } from '../../../engine/graph/topology';
import { IconButton } from '../controls';
import { usePalette } from '../theme/theme';
import { watchCovers } from './covers';
import styles from './graph.module.css';
import { HoverCard } from './HoverCard';
import { NodeList } from './NodeList';
import { neighboursOf } from './outline';
import { type Drag, followPointer, type Spot } from './pointer';
import { type Layers, Stage } from './Stage';
import type { Point, Scene } from './scene';

export const DIRECTIONS: Record<string, Point | undefined> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: 1 },
  ArrowDown: { x: 0, y: -1 },
};
const ZOOM_STEP = 1.6;

/** Replaces what taps and drags do, as the editor does. */
export interface Gestures {
  tap(spot: Spot): void;
  drag(start: Spot): Drag | null;
  /** Returns whether it used the key. `cursor` is the node that the keyboard is on. */
  key(event: KeyboardEvent, cursor: number | null): boolean;
}

export interface CanvasHandle {
  /** Null without WebGL. */
  stage: Stage | null;
  /** Brings a node into view and puts the keyboard's cursor on it. */
  focusNode(id: string): void;
}

interface GraphCanvasProps extends Scene {
  /** The accessible name. */
  label: string;
  /** For a click, a tap or Enter. */
  onNodeClick?(node: number): void;
  /** Lines for a node's card, which are also read out. */
  describeNode?(node: number): string[];
  gestures?: Gestures | null;
  /** A node whose edges are all drawn while none is pointed at. */
  spotlit?: number | null;
  hideTools?: boolean;
  /** Keeps ids off the cards, where they mean nothing to the reader. */
  hideIds?: boolean;
  ref?: Ref<CanvasHandle>;
}

/**
 * A network to look at and to touch. It fills its parent. Whatever floats over it is marked
 * `data-covers`, inside an ancestor marked `data-canvas-frame`, and the view is fitted clear of that.
 */
export function GraphCanvas(props: GraphCanvasProps) {
  const { label, onNodeClick, describeNode, gestures, spotlit, hideTools, hideIds, ref, ...scene } =
    props;
  const { topology, names = nodeNames(topology) } = scene;
  const palette = usePalette();
  const helpId = useId();
  const surface = useRef<HTMLDivElement>(null);
  const layers = useRef<Partial<Layers>>({}).current;
  const [stage, setStage] = useState<Stage | null>(null);
  const [fault, setFault] = useState<string | null>(null);
  // By id, since an edit renumbers the nodes.
  const [hoveredId, setHoveredId] = useState<string | null>(null);
  const [cursorId, setCursorId] = useState<string | null>(null);
  const cursor = nodeOrNull(topology, cursorId);
  const hovered = nodeOrNull(topology, hoveredId);
  const pointed = hovered ?? cursor;
  const lit = pointed ?? spotlit ?? null;
  const spotlight = useMemo(
    () => (lit === null ? null : { node: lit, neighbours: neighboursOf(topology, lit) }),
    [topology, lit],
  );

  const open = useEffectEvent(() => new Stage(layers as Layers, scene, palette));
  const hover = useEffectEvent((node: number | null) =>
    setHoveredId(node === null ? null : topology.ids[node]),
  );
  const drag = useEffectEvent((start: Spot) => {
    setCursorId(null);
    return gestures?.drag(start) ?? null;
  });
  const tap = useEffectEvent((spot: Spot) => {
    setCursorId(null);
    if (gestures) gestures.tap(spot);
    else if (spot.node !== null) onNodeClick?.(spot.node);
  });

  useLayoutEffect(() => {
    const element = surface.current;
    if (fault || !element) return;
    let opened: Stage;
    try {
      opened = open();
    } catch {
      setFault('This browser has no WebGL, so the network cannot be drawn.');
      return;
    }
    const listening = new AbortController();
    const { signal } = listening;
    const lose = () => setFault('The browser lost its graphics context, so the drawing stopped.');
    element.addEventListener('webglcontextlost', lose, { capture: true, signal });
    watchCovers(element, (covers) => opened.setCovers(covers), signal);
    followPointer(element, opened, { hover, tap, drag }, signal);
    // Nodes are not elements, so scripts that drive the page ask here where one is.
    Object.assign(element, { locateNode: (name: string) => locateNode(opened, name) });
    setStage(opened);
    return () => {
      listening.abort();
      opened.close();
      setStage(null);
    };
  }, [fault]);

  useLayoutEffect(() => {
    if (fault) return;
    stage?.show(scene, palette);
    stage?.setSpotlight(spotlight);
  });

  const focusNode = (id: string) => {
    setHoveredId(null);
    setCursorId(id);
    if (stage) for (const node of nodesOf(stage.picture.scene.topology, [id])) stage.reveal(node);
  };
  useImperativeHandle(ref, () => ({ stage, focusNode }));

  const respond = (event: KeyboardEvent): boolean => {
    if (!stage) return false;
    if (gestures?.key(event, cursor)) return true;
    if (event.ctrlKey || event.metaKey || event.altKey) return false;
    const { key } = event;
    const direction = DIRECTIONS[key];
    const { picture } = stage;
    if (direction && topology.ids.length > 0) {
      const [busiest] = picture.outline.busiestFirst;
      focusNode(topology.ids[cursor === null ? busiest : picture.nodeTowards(cursor, direction)]);
    } else if ((key === 'Enter' || key === ' ') && cursor !== null) onNodeClick?.(cursor);
    else if (key === '+' || key === '=') stage.zoom(ZOOM_STEP);
    else if (key === '-') stage.zoom(1 / ZOOM_STEP);
    else if (key === '0') stage.fit(true);
    else if (key === 'Escape' && cursor !== null) setCursorId(null);
    else return false;
    return true;
  };

  if (fault) {
    const retry = () => setFault(null);
    return <NodeList {...{ scene, names, fault, onNodeClick }} onRetry={retry} />;
  }

  const isAdversary = pointed !== null && (scene.adversaries?.includes(pointed) ?? false);
  const facts = spotlight && [
    counted(spotlight.neighbours.length, 'neighbour'),
    ...(describeNode?.(spotlight.node) ?? []),
  ];
  const layer = (name: keyof Layers) => (element: HTMLElement | null) => {
    Object.assign(layers, { [name]: element ?? layers[name] });
  };
  return (
    <div className={styles.canvas}>
      <div
        ref={surface}
        role="application"
        aria-roledescription="network diagram"
        aria-label={label}
        aria-describedby={helpId}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: an application handles its own keys
        tabIndex={0}
        className={styles.surface}
        data-pointing={hovered !== null && Boolean(onNodeClick)}
        data-editing={Boolean(gestures)}
        onKeyDown={(event) => {
          if (!respond(event)) return;
          event.preventDefault();
          event.stopPropagation();
        }}
        onBlur={() => setCursorId(null)}
      >
        <div ref={layer('base')} />
        <canvas ref={layer('marks')} />
        <canvas ref={layer('motion')} />
      </div>
      <span ref={layer('ruler')} className={styles.ruler} />
      <p id={helpId} hidden>
        Arrow keys move between nodes, and Enter chooses one. Plus and minus zoom; 0 fits the view.
      </p>
      <p className="visually-hidden" aria-live="polite">
        {facts &&
          cursor === pointed &&
          cursor !== null &&
          [names[cursor], ...(isAdversary ? ['adversary'] : []), ...facts].join(', ')}
      </p>
      {stage && facts && pointed !== null && !gestures && (
        <HoverCard
          {...{ stage, topology, isAdversary, facts, hideIds }}
          node={pointed}
          name={names[pointed]}
        />
      )}
      {!hideTools && (
        <div className={`${styles.panel} ${styles.zoom}`} data-covers>
          <IconButton label="Zoom in" icon={Plus} onClick={() => stage?.zoom(ZOOM_STEP)} />
          <IconButton label="Zoom out" icon={Minus} onClick={() => stage?.zoom(1 / ZOOM_STEP)} />
          <IconButton label="Fit to view" icon={Maximize} onClick={() => stage?.fit(true)} />
        </div>
      )}
    </div>
  );
}

function nodeOrNull(topology: Topology, id: string | null): number | null {
  return id === null ? null : (nodesOf(topology, [id])[0] ?? null);
}

function locateNode({ picture }: Stage, name: string): Point | null {
  const { ids } = picture.scene.topology;
  const node = ids.includes(name) ? ids.indexOf(name) : picture.names.indexOf(name);
  return node < 0 ? null : picture.discOf(node);
}
