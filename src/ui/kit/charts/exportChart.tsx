import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { toCsv } from '../../../engine/files/csvWriter';
import { withIsolatesAsMarkup } from '../../../engine/isolates';
import { EXPORT_CANVAS, Figure, layOutFigure } from '../../../report/figures/Figure';
import { download } from '../controls';
import type { ChartProps } from './Chart';

const PNG_SCALE = 3;

export async function exportChart(chart: ChartProps, format: 'svg' | 'png' | 'csv'): Promise<void> {
  const name = `${
    chart.title
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join('-') ?? 'chart'
  }.${format}`;
  if (format === 'csv') {
    const { columns, rows } = chart.table();
    // What the figures assume goes once, in a last column of the first row.
    const about = chart.provenance ? [chart.provenance] : [];
    const fields = [...columns, ...about.map(() => 'About')];
    const data = rows.map((row, at) => [...row, ...about.map((text) => (at === 0 ? text : ''))]);
    const text = toCsv([fields, ...data]);
    download(name, new Blob([text], { type: 'text/csv' }));
    return;
  }
  const svg = new Blob([await drawOffScreen(chart)], { type: 'image/svg+xml' });
  download(name, format === 'svg' ? svg : await rasterize(svg));
}

/** Draws the chart afresh, so that a figure looks the same whatever the window and theme. */
async function drawOffScreen({
  title,
  caption,
  provenance,
  children,
}: ChartProps): Promise<string> {
  const figure = { ...EXPORT_CANVAS, title, caption: [caption, provenance].join(' ').trim() };
  const host = document.body.appendChild(document.createElement('div'));
  host.inert = true;
  Object.assign(host.style, { position: 'fixed', top: '0', left: '-200vw' });
  const root = createRoot(host);
  const drawn = Promise.withResolvers<void>();
  try {
    flushSync(() =>
      root.render(
        <>
          <Figure {...figure} label={title}>
            {null}
          </Figure>
          {children({ ...EXPORT_CANVAS, ...layOutFigure(figure).plot, onDrawn: drawn.resolve })}
        </>,
      ),
    );
    if (host.querySelector('.recharts-wrapper')) await drawn.promise;
    const [frame, plot] = [...host.querySelectorAll('svg')].map(
      (svg) => svg.cloneNode(true) as SVGElement,
    );
    if (!plot) throw new Error('The chart has not been drawn yet.');
    plot.removeAttribute('style');
    frame.querySelector('[data-plot]')?.append(plot);
    return withIsolatesAsMarkup(new XMLSerializer().serializeToString(frame));
  } finally {
    root.unmount();
    host.remove();
  }
}

async function rasterize(svg: Blob): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(svg);
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(
    PNG_SCALE * EXPORT_CANVAS.width,
    PNG_SCALE * EXPORT_CANVAS.height,
  );
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
