import type { KeyboardEvent } from 'react';
import { moveNodes, type PlacedDrawing } from '../../../engine/graph/edits';
import { nodesOf } from '../../../engine/graph/nodeNames';
import type { Positions } from '../../../engine/graph/topology';
import { type CanvasHandle, DIRECTIONS, type Gestures } from '../../kit/canvas/GraphCanvas';
import type { Link } from '../../kit/canvas/outline';
import type { Picture } from '../../kit/canvas/Picture';
import type { Drag, Spot } from '../../kit/canvas/pointer';
import type { Stage } from '../../kit/canvas/Stage';
import { between, distance, type Point } from '../../kit/canvas/scene';
import {
  connect,
  type Edit,
  placeNode,
  remove,
  select,
  toggleSelected,
  useEditor,
} from './actions';

const NUDGE_PX = 16;
const NEW_NODE_GAP_PX = 90;
/** Joining more than this in a chain is surely a slip of the finger. */
export const LONGEST_CHAIN = 30;

export interface Desk {
  drawing: PlacedDrawing;
  edit: Edit;
  canvas(): CanvasHandle | null;
  preview(positions: Positions | null): void;
  /** Moves the focus to the first field of the selection. */
  inspect(): void;
}

export function editingGestures(desk: Desk): Gestures {
  const { topology } = desk.drawing;
  return {
    tap(spot) {
      const stage = desk.canvas()?.stage;
      if (!stage) return;
      if (spot.node !== null) {
        const id = topology.ids[spot.node];
        return spot.adding ? toggleSelected(id) : select([id]);
      }
      const link = linkAt(stage.picture, spot);
      const { tool, selected } = useEditor.getState();
      if (link) select([topology.ids[link.from], topology.ids[link.to]], true);
      else if (nodesOf(topology, selected).length > 0) select([]);
      else if (tool === 'draw') placeNode(desk.edit, stage.camera.toDrawing(spot));
    },
    drag(start) {
      const stage = desk.canvas()?.stage;
      if (!stage) return null;
      const isMoving = useEditor.getState().tool === 'move';
      if (start.node === null) return isMoving || start.adding ? marquee(stage, start) : null;
      if (isMoving || start.adding) return carry(desk, stage, start, start.node);
      return wire(desk, stage, start.node);
    },
    key: (event, cursor) => respondToKey(desk, event, cursor),
  };
}

/** Draws an edge to another node, or to a new one. */
function wire({ edit }: Desk, stage: Stage, from: number): Drag {
  const isOneWay = useEditor.getState().newEdges === 'oneWay';
  return {
    move: (spot) =>
      stage.setSketch((pen) => {
        const stroke = { colour: pen.palette.accent, width: 2.5 };
        const start = stage.picture.discOf(from);
        const end = spot.node === null ? { ...spot, radius: 6 } : stage.picture.discOf(spot.node);
        pen.line(start, end, stroke, isOneWay);
        pen.ring(end, 3.5, { ...stroke, width: 2, dashed: spot.node === null });
      }),
    end(spot) {
      stage.setSketch(null);
      if (!spot || spot.node === from || !stage.camera.sees(spot)) return;
      if (spot.node === null) placeNode(edit, stage.camera.toDrawing(spot), from);
      else connect(edit, [from, spot.node]);
    },
  };
}

/** Moves a node, or the whole selection if the node is in it. */
function carry({ drawing, edit, preview }: Desk, stage: Stage, start: Spot, node: number): Drag {
  const selected = nodesOf(drawing.topology, useEditor.getState().selected);
  const nodes = selected.includes(node) ? selected : [node];
  const from = stage.camera.toDrawing(start);
  const moved = (spot: Spot) => {
    const to = stage.camera.toDrawing(spot);
    return moveNodes(drawing, nodes, { x: to.x - from.x, y: to.y - from.y });
  };
  return {
    move: (spot) => preview(moved(spot).positions),
    end(spot) {
      if (spot) edit((now) => (now.topology === drawing.topology ? moved(spot) : now));
      preview(null);
    },
  };
}

function marquee(stage: Stage, start: Spot): Drag {
  return {
    move: (spot) =>
      stage.setSketch((pen) => {
        pen.context.beginPath();
        pen.context.rect(start.x, start.y, spot.x - start.x, spot.y - start.y);
        pen.context.fillStyle = `${pen.palette.accent}18`;
        pen.context.fill();
        pen.stroke({ colour: pen.palette.accent, width: 1 });
      }),
    end(spot) {
      stage.setSketch(null);
      if (!spot) return;
      const inside = stage.picture.scene.topology.ids.filter((_, node) => {
        const { x, y } = stage.picture.discOf(node);
        return (x - start.x) * (x - spot.x) <= 0 && (y - start.y) * (y - spot.y) <= 0;
      });
      const { selected, isLink } = useEditor.getState();
      select([...new Set([...(start.adding && !isLink ? selected : []), ...inside])]);
    },
  };
}

function linkAt(picture: Picture, spot: Spot): Link | null {
  let found: Link | null = null;
  let least = spot.reachPx;
  for (const link of picture.outline.links) {
    const [a, b] = [picture.discOf(link.from), picture.discOf(link.to)];
    const along =
      ((spot.x - a.x) * (b.x - a.x) + (spot.y - a.y) * (b.y - a.y)) / distance(a, b) ** 2;
    const gap = distance(spot, between(a, b, Math.min(1, Math.max(0, along))));
    if (gap < least) [found, least] = [link, gap];
  }
  return found;
}

/** Adds a node in the nearest clear place to another, or to the middle of the view. */
export function addNodeNear({ canvas, edit }: Desk, node: number | null): void {
  const stage = canvas()?.stage;
  if (!stage) return;
  const { picture, camera } = stage;
  const origin =
    node === null ? { x: camera.width / 2, y: camera.height / 2 } : picture.discOf(node);
  const places: Point[] = Array.from({ length: 25 }, (_, step) => {
    const reach = Math.ceil(step / 8) * NEW_NODE_GAP_PX;
    const angle = ((step - 1) * Math.PI) / 4;
    return { x: origin.x + reach * Math.cos(angle), y: origin.y + reach * Math.sin(angle) };
  });
  const isClear = (place: Point) =>
    camera.sees(place, -30) && picture.nodeAt(place, NEW_NODE_GAP_PX / 2) === null;
  const id = placeNode(edit, camera.toDrawing(places.find(isClear) ?? places[1]));
  canvas()?.focusNode(id);
}

function respondToKey(desk: Desk, event: KeyboardEvent, cursor: number | null): boolean {
  const { topology } = desk.drawing;
  const { selected, isLink } = useEditor.getState();
  const nodes = nodesOf(topology, selected);
  const isWholeLink = isLink && nodes.length === 2;
  const targets = nodes.length > 0 || cursor === null ? nodes : [cursor];
  const key = event.key.toLowerCase();
  const direction = DIRECTIONS[event.key];
  if (event.ctrlKey || event.metaKey || event.altKey) {
    if (key === 'a') select(topology.ids);
    return key === 'a';
  }
  if (direction && event.shiftKey && targets.length > 0) {
    const step = NUDGE_PX / (desk.canvas()?.stage?.camera.scale ?? 1);
    const by = { x: direction.x * step, y: direction.y * step };
    desk.edit((drawing) => moveNodes(drawing, targets, by), { gesture: 'nudge' });
  } else if (key === 'n') addNodeNear(desk, cursor);
  else if (key === 'c' && nodes.length <= LONGEST_CHAIN) {
    connect(desk.edit, nodes);
    select([]);
  } else if (key === 'delete' || key === 'backspace') remove(desk.edit, targets, isWholeLink);
  else if (key === 'f2') {
    select(
      targets.map((node) => topology.ids[node]),
      isWholeLink,
    );
    desk.inspect();
  } else if (key === 'escape' && nodes.length > 0) select([]);
  else return false;
  return true;
}
