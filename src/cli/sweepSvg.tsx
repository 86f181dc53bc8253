import { renderToStaticMarkup } from 'react-dom/server';
import { describeSweep, type Findings } from '../engine/sweeps/report';
import { LIGHT } from '../report/figures/palette';
import { sweepPanels } from '../report/figures/sweepPanels';

const CANVAS = { width: 840, height: 540, fontSize: 14, palette: LIGHT };

/** One SVG document, with the panels one under another. */
export function drawSweeps(results: Findings[]): string {
  const { width, height } = CANVAS;
  const panels = results
    .flatMap((findings) =>
      sweepPanels(findings).map(({ title, caption, draw }) =>
        draw({ ...CANVAS, title, caption: `${caption} ${describeSweep(findings.sweep)}` }),
      ),
    )
    .map((figure, row) => ({ figure, top: row * height }));
  const total = panels.length * height;
  return `${renderToStaticMarkup(
    // biome-ignore lint/a11y/noSvgWithoutTitle: each panel has its own name
    <svg
      xmlns="http://www.w3.org/2000/svg"
      width={width}
      height={total}
      viewBox={`0 0 ${width} ${total}`}
    >
      {panels.map(({ figure, top }) => (
        <g key={top} transform={`translate(0 ${top})`}>
          {figure}
        </g>
      ))}
    </svg>,
  )}\n`;
}
