import type { ReactNode, SVGProps } from 'react';
import { FONT_FAMILY, LIGHT, type Palette } from './palette';
import { LINE_HEIGHT, wrapText } from './text';

/** What any figure needs to be told, in pixels. Marks and margins scale with `fontSize`. */
export interface Canvas {
  width: number;
  height: number;
  palette: Palette;
  fontSize: number;
}

/** Every exported figure has this size and look, whatever the window and theme. */
export const EXPORT_CANVAS: Canvas = { width: 840, height: 540, fontSize: 14, palette: LIGHT };

export interface Captions {
  title?: string;
  caption?: string;
}

const TITLE_SCALE = 1.25;
const CAPTION_SCALE = 0.9;

/** The lines of the title and caption, and the room that they leave for the plot. */
export function layOutFigure({
  width,
  height,
  fontSize,
  title = '',
  caption = '',
}: Canvas & Captions) {
  const inset = title || caption ? fontSize : 0;
  const plotWidth = width - 2 * inset;
  const titleLines = wrapText(title, plotWidth, TITLE_SCALE * fontSize);
  const captionLines = wrapText(caption, plotWidth, CAPTION_SCALE * fontSize);
  const room = (lines: string[], scale: number) =>
    inset + lines.length * LINE_HEIGHT * scale * fontSize + (lines.length > 0 ? fontSize / 2 : 0);
  const top = room(titleLines, TITLE_SCALE);
  const plot = { width: plotWidth, height: height - top - room(captionLines, CAPTION_SCALE) };
  return { inset, top, titleLines, captionLines, plot };
}

interface FigureProps extends Canvas, Captions {
  /** The accessible name. */
  label: string;
  isInteractive?: boolean;
  children: ReactNode;
}

/** A self-contained SVG: background, title, caption, and a plot of the size that they leave. */
export function Figure(props: FigureProps) {
  const { width, height, palette, fontSize, label, isInteractive, children } = props;
  const { inset, top, titleLines, captionLines, plot } = layOutFigure(props);
  return (
    <svg
      xmlns="http://www.w3.org/2000/svg"
      role={isInteractive ? 'group' : 'img'}
      aria-label={label}
      width={width}
      height={height}
      viewBox={`0 0 ${width} ${height}`}
      fontFamily={FONT_FAMILY}
      fontSize={fontSize}
      fill={palette.textMuted}
    >
      <rect width={width} height={height} fill={palette.surface} />
      <Lines
        lines={titleLines}
        x={inset}
        y={inset}
        fontSize={TITLE_SCALE * fontSize}
        fontWeight={600}
        fill={palette.text}
      />
      <g data-plot="" transform={`translate(${inset} ${top})`}>
        {children}
      </g>
      <Lines
        lines={captionLines}
        x={inset}
        y={top + plot.height + fontSize / 2}
        fontSize={CAPTION_SCALE * fontSize}
      />
    </svg>
  );
}

interface LinesProps extends SVGProps<SVGGElement> {
  lines: string[];
  x: number;
  /** The top of the first line. */
  y: number;
  fontSize: number;
}

export function Lines({ lines, x, y, ...rest }: LinesProps) {
  const placed = lines.map((line, row) => ({
    line,
    y: y + rest.fontSize * (1 + row * LINE_HEIGHT),
  }));
  return (
    <g {...rest}>
      {placed.map(({ line, y }) => (
        <text key={y} x={x} y={y}>
          {line}
        </text>
      ))}
    </g>
  );
}
