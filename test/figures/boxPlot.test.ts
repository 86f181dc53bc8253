import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { SaxesParser } from 'saxes';
import { expect, test } from 'vitest';
import { BoxPlot } from '../../src/report/figures/BoxPlot';
import { layOutBoxes } from '../../src/report/figures/boxLayout';
import { LIGHT } from '../../src/report/figures/palette';
import { wrapText } from '../../src/report/figures/text';

const canvas = { width: 600, height: 400, palette: LIGHT, fontSize: 12 };
const entropy = {
  min: 0,
  whiskerLow: 1,
  q1: 2,
  median: 3,
  mean: 3.2,
  q3: 4,
  whiskerHigh: 5,
  max: 8,
};
const draw = (props) => renderToStaticMarkup(createElement(BoxPlot, { ...canvas, ...props }));

function textsOf(svg) {
  const texts = [];
  const parser = new SaxesParser();
  parser.on('text', (text) => texts.push(text));
  parser.write(svg).close();
  return texts;
}

test('is one self-contained SVG, with its legend, scales and shares as text', () => {
  const svg = draw({
    title: 'A <b> & c',
    series: ['Dandelion', 'Dandelion++'],
    referenceLabel: 'The paper',
    groups: [{ label: '1%', boxes: [{ entropy, intercepted: 0.982, referenceBits: 7 }, {}] }],
  });
  expect(textsOf(svg)).toEqual(
    expect.arrayContaining(['A <b> & c', 'Dandelion++', 'The paper', '98.2%', '256']),
  );
  expect(svg).not.toMatch(/class=|style=|var\(/);
});

test('tells a box still to come from one with nothing intercepted', () => {
  const groups = [
    { label: 'a', boxes: [{}] },
    { label: 'b', boxes: [{ entropy: null, intercepted: 0 }] },
  ];
  expect(textsOf(draw({ groups }))).toEqual(
    expect.arrayContaining(['a: not computed yet', 'b: nothing intercepted']),
  );
});

test('draws the median at its height, on an axis that holds the ceiling', () => {
  const groups = [{ label: 'a', boxes: [{ entropy, ceilingBits: 9.5 }] }];
  const { y, top, bottom } = layOutBoxes({ groups }, canvas);
  expect(y(10)).toBeCloseTo(top);
  expect(y(3)).toBeCloseTo(bottom - 0.3 * (bottom - top));
  expect(draw({ groups })).toMatch(new RegExp(`d="M-[\\d.]+ ${y(3)}h`));
});

test.each([0, 1, 7, 80])('keeps %i groups of three inside the plot at any size', (count) => {
  const groups = Array.from({ length: count }, (_, group) => ({
    label: `Group number ${group}`,
    boxes: [{ entropy, intercepted: 0.5 }, { entropy: null }, {}],
  }));
  for (const width of [240, 600, 2000]) {
    expect(draw({ groups, width })).not.toMatch(/NaN|Infinity|(width|height|r)="-/);
    const { x, slot, left, right } = layOutBoxes({ groups }, { ...canvas, width });
    groups.forEach((_, group) => {
      expect(x(group, 0) - slot / 2).toBeGreaterThan(left);
      expect(x(group, 2) + slot / 2).toBeLessThan(right);
    });
  }
});

test('wraps at spaces, and marks what is cut off', () => {
  expect(wrapText('one two three four', 42, 10)).toEqual(['one two', 'three', 'four']);
  expect(wrapText('one two three four', 42, 10, 2)).toEqual(['one two', 'three f…']);
});
