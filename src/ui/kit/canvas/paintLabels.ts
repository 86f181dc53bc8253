import { formatShare } from '../../../engine/format';
import { isolated } from '../../../engine/isolates';
import { clipText } from '../../../report/figures/text';
import type { Disc, Pen } from './Pen';
import type { Picture } from './Picture';
import { type Box, distance, overlap, type Point } from './scene';

/** With more nodes than this in view, only a few are named. */
const ROOMY_NODES = 90;
const FEW_LABELS = 14;
/** In a crowd, names keep clear of this many adversaries. */
const MOST_KEPT_CLEAR = 200;
const LONGEST_NAME_EM = 13.5;
/** How much further out a label that must be shown may stand, with a line to its node. */
const DETOURS_PX = [0, 18, 36, 56, 80, 110];
const SIDES: Point[] = [
  { x: 0, y: 1 },
  { x: 0, y: -1 },
  { x: 1, y: 0 },
  { x: -1, y: 0 },
  { x: 1, y: 1 },
  { x: -1, y: 1 },
  { x: 1, y: -1 },
  { x: -1, y: -1 },
];

/** Captions, then names by importance, each on a side where it covers nothing. */
export function paintLabels(pen: Pen, picture: Picture, written: Box[]): void {
  const { scene, outline, camera, adversaries } = picture;
  const { palette, unit } = pen;
  const { markScale } = camera;
  const inView: number[] = [];
  for (const node of outline.labels?.keys() ?? outline.busiestFirst) {
    if (inView.length > ROOMY_NODES) break;
    if (camera.sees(picture.discOf(node, markScale))) inView.push(node);
  }
  const isRoomy = inView.length <= ROOMY_NODES;
  const marks = (scene.marks ?? []).slice(0, ROOMY_NODES);
  const marked = new Set(marks.map(({ node }) => node));
  const suspects = leadingSuspects(picture);
  // In a crowd, the nodes of a short path are named before its best connected ones.
  const onPaths = new Set(scene.paths?.flatMap(({ nodes }) => nodes));
  const passed = isRoomy || onPaths.size > FEW_LABELS ? [] : [...onPaths];
  const named = new Set([
    ...marked,
    ...passed,
    ...suspects,
    ...inView.filter((node) => adversaries.has(node)),
    ...(outline.labels ? [] : [...adversaries].slice(-FEW_LABELS).reverse()),
    ...inView,
  ]);
  const kept = isRoomy ? inView : [...adversaries].slice(0, MOST_KEPT_CLEAR);
  const taken: Box[] = [...kept, ...marked, ...suspects].map((node) => {
    const { x, y, radius } = picture.discOf(node);
    return { x, y, width: 1.6 * radius, height: 1.6 * radius };
  });
  taken.push(...written, ...camera.covers);

  const place = (node: number, width: number, height: number, isNeeded: boolean) => {
    const disc = picture.discOf(node);
    if (!camera.sees(disc)) return;
    const gap = disc.radius + (marked.has(node) ? 7 : 3) * unit;
    const sides = isRoomy ? clearestSides(picture, node, disc) : SIDES;
    for (const detour of isNeeded ? DETOURS_PX : [0]) {
      const reach = gap + detour * unit;
      for (const { x, y } of sides) {
        const near = {
          x: disc.x + x * reach * (y ? 0.6 : 1),
          y: disc.y + y * reach * (x ? 0.7 : 1),
        };
        const box = { x: near.x + (x * width) / 2, y: near.y + (y * height) / 2, width, height };
        if (!isWithin(box, camera) || taken.some((other) => overlap(box, other))) continue;
        if (detour > 0)
          pen.line(disc, { ...near, radius: 0 }, { colour: palette.textMuted, width: 1 });
        taken.push(box);
        return box;
      }
    }
  };

  let room = isRoomy ? ROOMY_NODES : Math.min(FEW_LABELS, camera.width / (50 * unit));
  const sizePx = outline.isSmall && !outline.labels && camera.width > 400 ? 13 : 11.5;
  for (const node of named) {
    const short = clipText(picture.names[node], outline.nameEm ?? LONGEST_NAME_EM, 1);
    const chance = suspects.includes(node) ? scene.shading?.values[node] : undefined;
    const planned = outline.labels?.get(node);
    const note = chance ? formatShare(chance) : planned?.note;
    const text = note ? `${isolated(short)} · ${note}` : short;
    const stands = chance || adversaries.has(node) || marked.has(node);
    const width = pen.measure(text, sizePx, stands ? 600 : 450) + 4 * unit;
    const box = place(
      node,
      width,
      (sizePx + 3) * unit,
      marked.has(node) || !!planned || passed.includes(node),
    );
    const ink = stands || !outline.isSmall ? palette.text : palette.textMuted;
    if (box) pen.text(text, box, adversaries.has(node) ? palette.adversary : ink);
    for (const { caption, tone } of marks.filter((mark) => mark.node === node)) {
      if (!caption) continue;
      const ground = place(node, pen.measure(caption, 11, 600) + 14 * unit, 18 * unit, true);
      if (ground) pen.pill(caption, ground, palette[tone]);
    }
    if (box && --room <= 0 && !marked.has(node)) break;
  }
}

function isWithin({ x, y, width, height }: Box, view: { width: number; height: number }): boolean {
  return Math.min(x, view.width - x) > width / 2 && Math.min(y, view.height - y) > height / 2;
}

function leadingSuspects({ scene: { shading }, outline }: Picture): number[] {
  if (!shading?.isPosterior) return [];
  const { values } = shading;
  const count = outline.isSmall ? FEW_LABELS : FEW_LABELS / 2;
  let leading: number[] = [];
  for (let node = 0; node < values.length; node++) {
    if (!(values[node] > (values[leading[count - 1]] ?? 0))) continue;
    leading = [...leading, node].sort((a, b) => values[b] - values[a]).slice(0, count);
  }
  if (!outline.isSmall || leading.length < count) return leading;
  // Equal suspects are labelled alike, lest those without a number seem cleared.
  const least = values[leading[count - 1]] * (1 - 1e-9);
  const tied = [...values.keys()].filter((node) => values[node] >= least);
  return tied.length <= 2 * FEW_LABELS ? [...new Set([...leading, ...tied])] : leading;
}

/** The sides of a node, those that its edges leave free first. */
function clearestSides(picture: Picture, node: number, disc: Disc): Point[] {
  const kept = picture.outline.labels?.get(node)?.side;
  if (kept) return [{ x: kept.x, y: -kept.y }, ...SIDES];
  if (!picture.outline.isSmall) return SIDES;
  const others = picture.outline.links
    .filter(({ from, to }) => from === node || to === node)
    .map(({ from, to }) => picture.discOf(from === node ? to : from));
  const crowding = (side: Point) =>
    others.reduce((worst, other) => {
      // Text is wide, so a label at a corner lies nearer the horizontal than the diagonal.
      const rise = side.x ? 0.65 * side.y : side.y;
      const along = (other.x - disc.x) * side.x + (other.y - disc.y) * rise;
      const cosine = along / (distance(other, disc) || 1) / Math.hypot(side.x, rise);
      return Math.max(worst, cosine - (side.x ? 0.1 : 0));
    }, 0.5) + (side.x && side.y ? 0.15 : 0);
  return [...SIDES].sort((a, b) => crowding(a) - crowding(b));
}
