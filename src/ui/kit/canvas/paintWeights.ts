import type { Pen } from './Pen';
import type { Picture } from './Picture';
import { type Box, between, distance, overlap } from './scene';

const SIZE_PX = 12;
/** How far along its edge a weight may stand, best first. */
const PLACES = { alone: [0.5, 0.38, 0.62], opposed: [0.3, 0.2] };
const NUMBER = new Intl.NumberFormat('en', { maximumSignificantDigits: 7 });

/** Writes each weight on its edge, where there is room. Returns the boxes that they take. */
export function paintWeights(pen: Pen, picture: Picture): Box[] {
  const { weights } = picture.outline;
  if (weights.length === 0) return [];
  const { unit, palette } = pen;
  const taken = picture.names.map((_, node) => picture.boxOf(node));
  for (const { from, to, weight } of weights) {
    const [start, end] = [picture.discOf(from), picture.discOf(to)];
    const text = NUMBER.format(weight);
    const size = { width: pen.measure(text, SIZE_PX, 500) + 2 * unit, height: SIZE_PX * unit };
    const isOpposed = weights.some((back) => back.from === to && back.to === from);
    const box = PLACES[isOpposed ? 'opposed' : 'alone']
      .map((share) => ({ ...between(start, end, share), ...size }))
      .find((place) => !taken.some((other) => overlap(place, other)));
    if (!box) continue;
    taken.push(box);
    const ground = { ...box, width: box.width + 4 * unit, height: box.height + 4 * unit };
    pen.pill(text, ground, palette.background, palette.textMuted);
    if (!isOpposed) continue;
    // The two directions cost differently, so an arrow says which this is.
    const tip = between(box, end, (size.width / 2 + 10 * unit) / distance(box, end));
    pen.arrowhead(start, { ...tip, radius: 0 }, 6 * unit, palette.textMuted);
  }
  return taken.slice(picture.names.length);
}
