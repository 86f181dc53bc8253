import { formatCount } from '../../../engine/format';
import { classColour, idleColour, rampColour } from './colours';
import { MAX_LINKS } from './outline';
import type { Pen } from './Pen';
import type { Picture } from './Picture';
import type { LegendEntry, Point } from './scene';

const MARGIN_PX = 16;
const ROW_PX = 22;
const GAP_PX = 6;
const SWATCH_PX = { adversary: 12, honest: 10, idle: 10, arrow: 22, hop: 22, ramp: 56, class: 10 };

interface Item {
  before?: string;
  kind?: LegendEntry['kind'];
  index?: number;
  after: string;
}

/** The legend and caption under an exported picture, in as many rows as they need. */
export function layOutFooter(pen: Pen, { scene, outline, camera }: Picture) {
  const { legend = [], caption } = scene;
  const { unit } = pen;
  const remark = !outline.complete && `The ${formatCount(MAX_LINKS)} busiest edges are drawn.`;
  const lines: Item[][] = [
    legend.map(({ kind, label, ends, index }) =>
      ends
        ? { before: `${label} ${ends[0]}`, kind, after: ends[1] }
        : { kind, index, after: label },
    ),
    [caption, remark].flatMap((after) => (after ? { after } : [])),
  ];
  const textWidth = (text = '') => (text ? pen.measure(text, 13, 500) + GAP_PX * unit : 0);
  const swatchWidth = ({ kind }: Item) => (kind ? (SWATCH_PX[kind] + GAP_PX) * unit : 0);

  let y = camera.height;
  const placed = lines.flatMap((items) => {
    let x = Number.POSITIVE_INFINITY;
    return items.map((item) => {
      const width = textWidth(item.before) + swatchWidth(item) + textWidth(item.after);
      if (x + width > camera.width) [x, y] = [MARGIN_PX, y + ROW_PX * unit];
      const at = { ...item, x, y };
      x += width + 2 * GAP_PX * unit;
      return at;
    });
  });

  const write = (text: string, x: number, y: number) =>
    pen.text(text, { x: x + pen.measure(text, 13, 500) / 2, y }, pen.palette.textMuted);
  return { bottom: Math.ceil(y + ROW_PX * unit), paint };

  function paint(): void {
    for (const item of placed) {
      const { before = '', kind, after, y } = item;
      const x = item.x + textWidth(before);
      write(before, item.x, y);
      if (kind) paintSwatch(pen, kind, { x, y }, item.index);
      write(after, x + swatchWidth(item), y);
    }
  }
}

function paintSwatch(pen: Pen, kind: LegendEntry['kind'], { x, y }: Point, index = 0): void {
  const { palette, context, unit } = pen;
  const width = SWATCH_PX[kind] * unit;
  const disc = { x: x + width / 2, y, radius: width / 2 };
  if (kind === 'adversary') pen.diamond(disc, palette.adversary);
  else if (kind === 'honest') pen.disc(disc, palette.honest);
  else if (kind === 'idle') pen.disc(disc, idleColour(palette));
  else if (kind === 'class') pen.disc(disc, classColour(palette, index));
  else if (kind === 'ramp') {
    for (let step = 0; step < width; step++) {
      context.fillStyle = rampColour(palette, step / width);
      context.fillRect(x + step, y - 4 * unit, 2, 8 * unit);
    }
  } else {
    const colour = kind === 'hop' ? palette.adversary : palette.textMuted;
    pen.line({ x, y, radius: 0 }, { x: x + width, y, radius: 0 }, { colour, width: 2 }, true);
  }
}
