import { renderToStaticMarkup } from 'react-dom/server';
import { withIsolatesAsMarkup } from '../engine/isolates';
import { EXPORT_CANVAS } from '../report/figures/Figure';
import { sweepPanels } from '../report/figures/sweepPanels';
import type { Findings } from '../report/sweeps/findings';

/** One SVG document, with the panels one under another. */
export function drawSweeps(results: Findings[]): string {
  const { width, height } = EXPORT_CANVAS;
  const panels = results
    .flatMap((findings) =>
      sweepPanels(findings).map(({ title, caption, draw }) =>
        draw({ ...EXPORT_CANVAS, title, caption: `${caption} ${findings.caption}` }),
      ),
    )
    .map((figure, row) => ({ figure, top: row * height }));
  const total = panels.length * height;
  const svg = renderToStaticMarkup(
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
  );
  return `${withIsolatesAsMarkup(svg)}\n`;
}
