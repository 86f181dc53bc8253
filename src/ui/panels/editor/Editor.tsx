import { CirclePlus, ClipboardPaste, Ellipsis, FilePlus, Keyboard, Sparkles } from 'lucide-react';
import { type RefObject, useEffect, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { edgesBetween, type PlacedDrawing } from '../../../engine/graph/edits';
import { nodesOf } from '../../../engine/graph/nodeNames';
import type { Positions, Topology } from '../../../engine/graph/topology';
import type { CanvasHandle } from '../../kit/canvas/GraphCanvas';
import type { Path } from '../../kit/canvas/scene';
import { IconButton, Menu, optionsOf, Segmented } from '../../kit/controls';
import { StatusLine, useAction } from '../../workspace/jobs';
import { layOut } from '../../workspace/queries/layout';
import { useWorkspace } from '../../workspace/workspace';
import { select, startBlank, toggleSelected, useEdit, useEditor } from './actions';
import type { Editing } from './editing';
import styles from './editor.module.css';
import { addNodeNear, type Desk, editingGestures } from './gestures';
import { Inspector } from './Inspector';
import { KeysDialog } from './KeysDialog';
import { PasteDialog } from './PasteDialog';

const TOOLS = optionsOf({ draw: 'Draw', move: 'Move' });
const NEW_EDGES = optionsOf({ twoWay: 'Two-way', oneWay: 'One-way' });
const HINTS = {
  draw: 'Click to add a node. Drag from a node to connect. Click a node or an edge to edit it.',
  move: 'Drag a node to move it. Drag a box to select several.',
};
/** A larger selection is counted in full, but ringed only in part. */
const MOST_RINGS = 5000;

interface EditorProps extends PlacedDrawing {
  canvas: RefObject<CanvasHandle | null>;
  lend(editing: Editing | null): void;
}

/** The drawing tools. While they are shown, they lend their gestures to the canvas. */
export function Editor({ topology, positions, canvas, lend }: EditorProps) {
  const { tool, newEdges, selected, isLink } = useEditor();
  const [preview, setPreview] = useState<Positions | null>(null);
  const [dialog, setDialog] = useState<'paste' | 'keys' | null>(null);
  const workspace = useWorkspace();
  const edit = useEdit();
  const tidying = useAction();
  const inspector = useRef<HTMLDivElement>(null);
  const nodes = useMemo(() => nodesOf(topology, selected), [topology, selected]);
  const linkSelected = isLink && nodes.length === 2;

  // The fields open on the side away from the selection, so that they do not hide it.
  const middle = canvas.current?.stage?.camera.centre.x ?? 0;
  const isOnRight = nodes.reduce((sum, node) => sum + positions[2 * node] - middle, 0) > 0;

  const desk = useMemo<Desk>(
    () => ({
      drawing: { topology, positions },
      edit,
      canvas: () => canvas.current,
      preview: setPreview,
      inspect: () =>
        requestAnimationFrame(() => {
          const field = inspector.current?.querySelector<HTMLElement>('input, select, button');
          field?.focus();
          if (field instanceof HTMLInputElement) field.select();
        }),
    }),
    [topology, positions, edit, canvas],
  );

  useLayoutEffect(() => {
    const ringed = linkSelected ? [] : nodes.slice(0, MOST_RINGS);
    lend({
      topology: desk.drawing.topology,
      gestures: editingGestures(desk),
      onNodeClick: (node) => toggleSelected(desk.drawing.topology.ids[node]),
      hint: HINTS[tool],
      preview,
      marks: ringed.map((node) => ({ node, tone: 'accent' })),
      paths: linkSelected ? edgePaths(desk.drawing.topology, nodes) : [],
    });
    return () => lend(null);
  }, [lend, desk, tool, preview, nodes, linkSelected]);

  useEffect(() => () => select([]), []);

  const tidy = () =>
    tidying.start(async ({ signal }) => {
      const arranged = await layOut(topology, { signal });
      canvas.current?.stage?.fit();
      // Positions for the network as it was would not fit one that has been edited meanwhile.
      edit((now) => (now.topology === topology ? { positions: arranged } : now), { refit: true });
    });

  return (
    <>
      <div className={styles.tools} data-covers>
        <Segmented
          label="Tool"
          value={tool}
          options={TOOLS}
          onChange={(tool) => useEditor.setState({ tool })}
        />
        <Segmented
          label="New edges"
          value={newEdges}
          options={NEW_EDGES}
          onChange={(newEdges) => useEditor.setState({ newEdges })}
        />
        <IconButton label="Add a node" icon={CirclePlus} onClick={() => addNodeNear(desk, null)} />
        <IconButton label="Tidy the layout" icon={Sparkles} onClick={tidy} />
        <Menu
          label="More drawing tools"
          icon={Ellipsis}
          iconOnly
          items={[
            { label: 'Start blank', icon: FilePlus, onSelect: () => startBlank(workspace) },
            {
              label: 'Paste an edge list…',
              icon: ClipboardPaste,
              onSelect: () => setDialog('paste'),
            },
            { label: 'Keyboard shortcuts', icon: Keyboard, onSelect: () => setDialog('keys') },
          ]}
        />
        <StatusLine job={tidying} doing="Tidying" />
        {dialog === 'paste' && <PasteDialog canvas={canvas} onClose={() => setDialog(null)} />}
        {dialog === 'keys' && <KeysDialog onClose={() => setDialog(null)} />}
      </div>
      <div ref={inspector} className={styles.side} data-left={isOnRight} aria-live="polite">
        {nodes.length > 0 && <Inspector {...{ topology, nodes }} isLink={linkSelected} />}
      </div>
    </>
  );
}

function edgePaths(topology: Topology, [a, b]: number[]): Path[] {
  return edgesBetween(topology, a, b).map((edge) => ({
    nodes: [topology.source[edge], topology.target[edge]],
    tone: 'accent',
    noArrows: topology.twoWay[edge] === 1,
  }));
}
