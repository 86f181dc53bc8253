// The snapshots are pictures: open one to judge a change, then accept it with `vitest run -u`.
import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test } from 'vitest';
import { formatShare } from '../../src/engine/format';
import { BoxPlot, WHISKER_RULE } from '../../src/report/figures/BoxPlot';
import { EXPORT_CANVAS } from '../../src/report/figures/Figure';
import { LinePlot } from '../../src/report/figures/LinePlot';
import { readableSvg } from '../support/svg';

const draw = (plot, data) =>
  renderToStaticMarkup(createElement(plot, { ...EXPORT_CANVAS, ...data }));

const box = (median, rest = {}) => ({
  entropy: {
    ...{ min: 0, whiskerLow: median - 1.5, q1: median - 0.5, median, mean: median - 0.2 },
    ...{ q3: median + 0.5, whiskerHigh: median + 1, max: median + 1 },
  },
  intercepted: 1 / median,
  ceilingBits: 8,
  ...rest,
});
const shares = { label: 'Messages traced', domain: [0, 1], format: formatShare };

const FIGURES = {
  boxes: draw(BoxPlot, {
    title: 'Finished, estimated, empty and awaited boxes',
    caption: WHISKER_RULE,
    series: ['Dandelion', 'Dandelion++'],
    xLabel: 'Share of adversaries',
    referenceLabel: 'A reference',
    groups: [
      { label: '1%', boxes: [box(5, { referenceBits: 5.5 }), box(6)] },
      { label: '5%', boxes: [box(3, { look: 'earlier' }), box(4, { look: 'estimate' })] },
      { label: '20%', boxes: [{ entropy: null, intercepted: 0 }, {}] },
    ],
  }),
  'lines-by-name': draw(LinePlot, {
    title: 'Error bars, a gap, an estimate and a reference',
    x: { label: 'Mix', names: ['Small', 'Medium', 'Large', 'Huge'] },
    y: shares,
    secondLabel: 'Predicted',
    floorLabel: 'By chance',
    referenceLabel: 'A reference',
    series: [
      {
        name: 'First',
        points: [0.9, 0.7, 0.5, 0.4].map((y, x) => ({
          x,
          y,
          band: [y - 0.05, y + 0.05],
          second: y + 0.08,
          floor: y / 5,
        })),
      },
      {
        name: 'Second',
        points: [
          { x: 0, y: 0.5, reference: 0.6 },
          { x: 1, y: 0.3 },
          { x: 2, y: null },
          { x: 3, y: 0.1, isEstimate: true },
        ],
      },
    ],
  }),
  'lines-by-count': draw(LinePlot, {
    title: 'A band along a count',
    x: { label: 'Rounds' },
    y: { label: 'Bits' },
    series: [
      { name: 'Predicted', dashed: true, points: [1, 2, 4, 8].map((x) => ({ x, y: 5 / x })) },
      {
        name: 'Actual',
        points: [1, 2, 4, 8].map((x) => ({ x, y: 4 / x, band: [3 / x, 4.5 / x] })),
      },
    ],
  }),
};

test.each(Object.keys(FIGURES))('%s is drawn as it was', async (name) => {
  await expect(readableSvg(FIGURES[name])).toMatchFileSnapshot(`snapshots/${name}.svg`);
});

test.each([[[]], [[{ x: 1, y: 0 }]]])('a line of the points %j has no broken number', (points) => {
  const svg = draw(LinePlot, {
    x: { label: 'x' },
    y: { label: 'y' },
    series: [{ name: 'a', points }],
  });
  expect(svg).not.toMatch(/NaN|Infinity|undefined/);
});
