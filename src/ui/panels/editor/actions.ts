import { useCallback } from 'react';
import { create } from 'zustand';
import { messageOf } from '../../../engine/errors';
import {
  addNode,
  deleteEdges,
  deleteNodes,
  edgesBetween,
  type PlacedDrawing,
  unusedId,
} from '../../../engine/graph/edits';
import { join } from '../../../engine/graph/join';
import { nodesOf } from '../../../engine/graph/nodeNames';
import { type Positions, type Topology, TopologyBuilder } from '../../../engine/graph/topology';
import { isPricedByFees } from '../../../engine/schemes/lightning/assumptions';
import type { Point } from '../../kit/canvas/scene';
import { notify } from '../../kit/controls';
import { usePositions } from '../../workspace/queries/layout';
import { knownNetwork } from '../../workspace/queries/network';
import { useWorkspace, type Workspace } from '../../workspace/workspace';
import { keepFrame } from './editing';

/** LND's defaults, so that a new channel is not free where the others charge. */
const DEFAULT_POLICY = { baseFeeMsat: 1000, feePpm: 1, timelockBlocks: 80 };

interface EditorState {
  tool: 'draw' | 'move';
  newEdges: 'twoWay' | 'oneWay';
  /** Node ids, in the order chosen. */
  selected: string[];
  /** The selection is the edges between the two selected nodes, not the nodes. */
  isLink: boolean;
}

export const useEditor = create<EditorState>(() => ({
  tool: 'draw',
  newEdges: 'twoWay',
  selected: [],
  isLink: false,
}));

export function select(selected: string[], isLink = false): void {
  useEditor.setState({ selected, isLink });
}

export function toggleSelected(id: string): void {
  const { selected, isLink } = useEditor.getState();
  const kept = isLink ? [] : selected;
  select(kept.includes(id) ? kept.filter((other) => other !== id) : [...kept, id]);
}

interface EditOptions {
  /** Quick edits of one gesture undo together. */
  gesture?: string;
  /** Fits the view to the result. */
  refit?: boolean;
}

/** Applies one edit to the network on the screen, as one step of the undo history. */
export type Edit = (change: Change, options?: EditOptions) => void;
type Change = (drawing: PlacedDrawing) => Partial<PlacedDrawing>;

export function useEdit(): Edit {
  const workspace = useWorkspace();
  const { positions } = usePositions();
  return useCallback(
    (change, options) => applyEdit(workspace, positions, change, options),
    [workspace, positions],
  );
}

function applyEdit(
  workspace: Workspace,
  laidOut: Positions | null,
  change: Change,
  { gesture, refit }: EditOptions = {},
): void {
  const { network, adversaries, settings } = workspace.now();
  const loaded = knownNetwork(network, settings.seed);
  const positions = loaded?.positions ?? laidOut;
  if (!loaded || !positions) return;
  const before = { topology: loaded.topology, positions };
  let after: PlacedDrawing;
  try {
    after = { ...before, ...change(before) };
  } catch (error) {
    notify(messageOf(error), { tone: 'error' });
    return;
  }
  if (after.topology === before.topology && after.positions === positions) return;
  if (!refit) keepFrame(positions, after.positions);
  const name = network.kind === 'custom' ? network.name : `${loaded.title}, edited`;
  const remaining =
    Array.isArray(adversaries) && after.topology.ids.length < before.topology.ids.length
      ? nodesOf(after.topology, adversaries).map((node) => after.topology.ids[node])
      : adversaries;
  workspace.change(
    {
      network: {
        kind: 'custom',
        name,
        synthetic: loaded.synthetic,
        assumptions: loaded.assumptions,
        ...after,
      },
      adversaries: remaining,
    },
    { gesture, isEdit: true },
  );
}

export function startBlank(workspace: Workspace): void {
  const { topology } = new TopologyBuilder().build();
  useEditor.setState({ tool: 'draw', selected: [] });
  workspace.change({
    network: { kind: 'custom', name: 'My drawing', topology, positions: new Float32Array() },
    adversaries: [],
  });
}

/** Joins each node to the next. */
function withChain(topology: Topology, nodes: number[]): Topology {
  const twoWay = useEditor.getState().newEdges === 'twoWay';
  const values = { twoWay, ...(isPricedByFees(topology) && DEFAULT_POLICY) };
  return nodes.slice(1).reduce((joined, to, hop) => join(joined, nodes[hop], to, values), topology);
}

export function connect(edit: Edit, nodes: number[]): void {
  edit(({ topology }) => ({ topology: withChain(topology, nodes) }));
}

/** Adds a node, joined to `from` if there is one. Returns its id. */
export function placeNode(edit: Edit, at: Point, from: number | null = null): string {
  let id = '';
  edit((drawing) => {
    id = unusedId(drawing.topology);
    const { topology, positions } = addNode(drawing, id, at);
    const chain = from === null ? [] : [from, topology.ids.length - 1];
    return { topology: withChain(topology, chain), positions };
  });
  return id;
}

export function remove(edit: Edit, nodes: number[], isLink: boolean): void {
  if (nodes.length === 0) return;
  edit((drawing) => {
    if (!isLink) return deleteNodes(drawing, nodes);
    const { topology } = drawing;
    return { topology: deleteEdges(topology, edgesBetween(topology, nodes[0], nodes[1])) };
  });
  select([]);
}
