import { expect, test } from 'vitest';
import { overallOf, sumOverall } from '../../src/engine/analysis/overall';
import { randomNodes } from '../../src/engine/analysis/placement';
import { viewOf } from '../../src/engine/analysis/study';
import { generate, parseSpec } from '../../src/engine/networks/generators';
import { graphOf } from '../../src/engine/schemes/graphOf';
import { DEFAULT_SETTINGS } from '../../src/engine/schemes/settings';
import { finish } from '../../src/engine/steps';

test.each(['diffusion', 'dandelion++'])(
  'under %s, the margins of short simulations reach a long one, and are under ten times too wide',
  (scheme) => {
    const settings = { ...DEFAULT_SETTINGS, scheme };
    const graph = graphOf(generate(parseSpec('k-out:200:4'), 1).topology, settings);
    const view = viewOf(graph, settings, randomNodes(200, 10, 1, 0));
    const withEffort = (effort) => overallOf(finish(sumOverall(view, { effort })));
    const long = withEffort(1);
    const shorts = Array.from({ length: 20 }, (_, at) => withEffort(0.03 + at / 1000));
    for (const figure of ['bestGuess', 'entropyBits']) {
      const ratios = shorts.map(
        (one) => Math.abs(one[figure] - long[figure]) / one.margins[figure],
      );
      expect(ratios.filter((ratio) => ratio > 1).length).toBeLessThanOrEqual(1);
      expect(Math.max(...ratios)).toBeGreaterThan(0.1);
      expect(long.margins[figure]).toBeLessThan(shorts[0].margins[figure]);
    }
  },
);
