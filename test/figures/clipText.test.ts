import { expect, test } from 'vitest';
import { clipText } from '../../src/report/figures/text';

test('a clipped file name keeps its date', () => {
  expect(clipText('lnd_describegraph_2024-03-19.json', 120, 10)).toMatch(/^lnd_\w+…2024-03-19$/);
  expect(clipText('lnd_describegraph_2024-03-19.json', 40, 10)).toMatch(/^lnd_\w*…$/);
  expect(clipText('a name with no date in it at all', 60, 10)).toMatch(/^a name.*…$/);
});

test('a clipped alias keeps the piece of key that tells it from its namesakes', () => {
  expect(clipText('LNBiG.com the big one (03864e)', 120, 10)).toMatch(/^LNBiG.*… \(03864e\)$/);
});
