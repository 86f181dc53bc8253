import { describe, expect, test } from 'vitest';
import realLife from './known-answers/real-life.json';
import relayRules from './known-answers/relay-rules.json';
import routing from './known-answers/routing.json';
import snapshots from './known-answers/snapshots.json';
import { anonscopeJson, scratchFile } from './support/cli';
import { lacksSnapshots, snapshotPath } from './support/snapshots';

const flags = (options) =>
  Object.entries(options).flatMap(([name, value]) => [`--${name}`, String(value)]);

function expectNear(actual, expected, tolerance) {
  if (expected === null) expect(actual).toBeNull();
  else expect(Math.abs(actual - expected)).toBeLessThanOrEqual(tolerance);
}

function expectSummary(result, { intercepted, identified, entropy }, tolerance) {
  expectNear(result.intercepted, intercepted, tolerance);
  expectNear(result.identified, identified, tolerance);
  if (entropy === null) expect(result.entropy).toBeNull();
  for (const [name, bits] of Object.entries(entropy ?? {})) {
    expectNear(result.entropy[name], bits, name === 'mean' ? tolerance : 0.001);
  }
}

function filesOf({ edges, nodes }) {
  const table = (name, rows) => scratchFile(name, rows.join('\n'));
  const edgeFile = table('edges.csv', [
    ['source', 'target', 'weight', 'timelock'].slice(0, edges[0].length),
    ...edges,
  ]);
  if (!nodes) return [edgeFile];
  const rows = Object.keys(nodes).map((id) => [id, nodes[id].sends, nodes[id].sells]);
  return [edgeFile, table('nodes.csv', ['id,sends,sells', ...rows])];
}

describe('small graphs', () => {
  test.each([...routing, ...realLife, ...relayRules])('$name', (known) => {
    const { adversaries, options, expected } = known;
    const given = flags({ ...options, adversaries, workers: 1 });
    const [result] = anonscopeJson(
      'analyze',
      ...filesOf(known),
      '--directed',
      '--observations',
      ...given,
      ...(known.scheme
        ? ['--scheme-file', scratchFile('scheme.json', JSON.stringify(known.scheme))]
        : []),
    );
    expectSummary(result, expected, 1e-6);
    if (expected.overall) {
      const [guess, bits] = 'simulated' in known ? [0.01, 0.02] : [1e-6, 1e-6];
      expectNear(result.overall.bestGuess, expected.overall.bestGuess, guess);
      expectNear(result.overall.entropyBits, expected.overall.entropyBits, bits);
      expect('simulated' in result.overall).toBe('simulated' in known);
    }

    const keyOf = ({ predecessor, first, last, successor, timelock, phase }) =>
      [predecessor, first, last, successor, timelock, phase].join();
    const found = new Map<string, typeof result>(
      result.observations.map((seen) => [keyOf(seen), seen]),
    );
    expect(result.observations).toHaveLength(expected.observations?.length ?? 0);
    for (const wanted of expected.observations ?? []) {
      const { probability, entropy, posterior } = found.get(keyOf(wanted));
      expectNear(probability, wanted.probability, 1e-6);
      expectNear(entropy, wanted.entropy, 1e-6);
      expect(Object.keys(posterior).sort()).toEqual(Object.keys(wanted.posterior).sort());
      for (const [id, chance] of Object.entries(wanted.posterior))
        expectNear(posterior[id], chance, 1e-6);
    }
  });
});

describe.skipIf(lacksSnapshots)('real snapshots', () => {
  test.each(snapshots)(
    '$files.0, $options.adversaries, $options.amount sat',
    ({ files, options, expected }) => {
      const [result] = anonscopeJson('analyze', ...files.map(snapshotPath), ...flags(options));
      expect(result).toMatchObject({
        nodes: expected.nodes,
        arcs: expected.arcs,
        transactions: expected.payments,
      });
      expect(result.adversaries).toHaveLength(expected.adversaryCount);
      expectSummary(result, expected, 1e-4);
    },
  );
});
