import { bucketBy } from '../../../engine/arrays';
import { blend, classColour, privacyColour, rampColour } from './colours';
import type { Link } from './outline';
import type { Pen } from './Pen';
import type { Picture } from './Picture';
import { paintLabels } from './paintLabels';
import { paintWeights } from './paintWeights';
import { between, distance } from './scene';

const SHADES = 24;
const MOST_ARROWS = 600;
const MOST_SPOKES = 1500;
const RIPPLE_MS = 1600;

/** What changes with a result: arrows, shading, adversaries, paths, marks, weights and labels. */
export function paintMarks(pen: Pen, picture: Picture): void {
  const { scene, outline, privacy, camera } = picture;
  const { palette } = pen;
  if (privacy) paintArrows(pen, picture, privacy.links, privacyColour(palette, true));
  else if (outline.complete) {
    paintArrows(pen, picture, outline.links, blend(palette.edge, palette.honest, 0.7));
  }
  // A diagram's hops are its links, so they pass under the nodes.
  if (outline.labels) paintPaths(pen, picture);
  paintShading(pen, picture);
  for (const node of picture.adversaries) {
    const disc = picture.discOf(node);
    if (camera.sees(disc, disc.radius)) pen.diamond(disc, palette.adversary);
  }
  if (!outline.labels) paintPaths(pen, picture);
  for (const { node, tone } of scene.marks ?? []) {
    pen.ring(picture.discOf(node), 3.5, { colour: palette[tone], width: 2 });
  }
  paintLabels(pen, picture, privacy ? [] : paintWeights(pen, picture));
}

function paintPaths(pen: Pen, picture: Picture): void {
  for (const path of picture.scene.paths ?? []) {
    const { nodes, tone, dashed, strength = 0.7, opacity = 1, noArrows, isElbow } = path;
    pen.context.globalAlpha = opacity;
    const stroke = { colour: pen.palette[tone], width: 1 + 3 * strength, dashed };
    for (let hop = 1; hop < nodes.length; hop++) {
      const [from, to] = [picture.discOf(nodes[hop - 1]), picture.discOf(nodes[hop])];
      if (isElbow && to.y > from.y) pen.elbow(from, to, stroke);
      else pen.line(from, to, stroke, !noArrows);
    }
  }
  pen.context.globalAlpha = 1;
}

/** On a crowded graph, arrows appear as the view closes in. */
function paintArrows(pen: Pen, picture: Picture, links: Link[], colour: string): void {
  const { camera, outline } = picture;
  const { markScale } = camera;
  const size = (outline.busiestFirst.length <= 100 ? 10 : 5) * markScale;
  const inView = links.filter(
    ({ to, oneWay }) => oneWay && camera.sees(picture.discOf(to, markScale)),
  );
  if (inView.length > MOST_ARROWS && !outline.isSmall) return;
  const all = picture.privacy ? links.flatMap(eachWay) : inView;
  for (const link of all) {
    const from = picture.discOf(link.from, markScale);
    const to = picture.discOf(link.to, markScale);
    if (camera.sees(to) && distance(from, to) > to.radius + size) {
      pen.arrowhead(from, to, size, colour);
    }
  }
}

function eachWay(link: Link): Link[] {
  return link.oneWay ? [link] : [link, { ...link, from: link.to, to: link.from }];
}

/** Faintest first, so that the nodes that matter end up on top. */
function paintShading(pen: Pen, picture: Picture): void {
  const { scene, camera, outline } = picture;
  if (!scene.shading) return;
  const { values, faintest, strongest, isClasses } = scene.shading;
  const { markScale } = camera;
  const shadeOf = new Int32Array(values.length).map((_, node) => {
    if (Number.isNaN(values[node]) || picture.adversaries.has(node)) return -1;
    if (isClasses) return values[node];
    const share = strongest === faintest ? 1 : (values[node] - faintest) / (strongest - faintest);
    return Math.round((SHADES - 1) * Math.min(1, Math.max(0, share)));
  });
  const { offsets, order } = bucketBy(shadeOf, SHADES);
  for (let shade = 0; shade < SHADES; shade++) {
    const colour = isClasses
      ? classColour(pen.palette, shade)
      : rampColour(pen.palette, shade / (SHADES - 1));
    for (const node of order.subarray(offsets[shade], offsets[shade + 1])) {
      const disc = picture.discOf(node, markScale);
      if (!camera.sees(disc, disc.radius)) continue;
      if (outline.isSmall) pen.ring(disc, 0, { colour: pen.palette.background, width: 2.5 });
      pen.disc(disc, colour);
    }
  }
}

/** The node that is pointed at, with all its edges, drawn or not. */
export function paintSpotlight(pen: Pen, picture: Picture, node: number, neighbours: number[]) {
  const disc = picture.discOf(node);
  const width = picture.outline.isSmall ? 2 : 1;
  pen.context.globalAlpha = Math.min(0.6, Math.max(0.1, 40 / neighbours.length));
  // A diagram has chosen its lines, and more would cross its names.
  for (const other of picture.outline.labels ? [] : neighbours.slice(0, MOST_SPOKES)) {
    pen.line(disc, picture.discOf(other), { colour: pen.palette.textMuted, width });
  }
  pen.context.globalAlpha = 1;
  // These lines are on a layer above the weights, and would strike them through.
  if (!picture.privacy) paintWeights(pen, picture);
  pen.ring(disc, 3.5, { colour: pen.palette.text, width: 2 });
}

/** The token and ripples; a null age holds them still. Returns whether anything still moves. */
export function paintMotion(pen: Pen, picture: Picture, tokenAgeMs: number | null): boolean {
  const { marks = [], token } = picture.scene;
  const { palette, context, unit } = pen;
  const rippling = marks.filter(({ ripple }) => ripple);
  for (const { node, tone } of rippling) {
    for (const offset of [0.15, 0.45, 0.75]) {
      const phase = (offset + (tokenAgeMs ?? 0) / RIPPLE_MS) % 1;
      context.globalAlpha = 0.8 * (1 - phase);
      pen.ring(picture.discOf(node), 4 + 48 * phase, { colour: palette[tone], width: 2 });
    }
  }
  context.globalAlpha = 1;
  const done = token && tokenAgeMs !== null ? Math.min(1, tokenAgeMs / (token.durationMs || 1)) : 1;
  if (token) {
    const at = between(picture.discOf(token.from), picture.discOf(token.to), eased(done));
    context.globalAlpha = 0.25;
    pen.disc({ ...at, radius: 15 * unit }, palette[token.tone]);
    context.globalAlpha = 1;
    pen.disc({ ...at, radius: 8 * unit }, palette[token.tone]);
    pen.disc({ ...at, radius: 3 * unit }, palette.onAccent);
  }
  return done < 1 || (tokenAgeMs !== null && rippling.length > 0);
}

function eased(share: number): number {
  return share * share * (3 - 2 * share);
}
