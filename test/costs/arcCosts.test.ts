import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../src/engine/errors';
import { TopologyBuilder } from '../../src/engine/graph/topology';
import { usableGraph } from '../../src/engine/graph/usableGraph';
import { clientOf } from '../../src/engine/schemes/lightning/assumptions';
import { arcCosts } from '../../src/engine/schemes/lightning/costs/arcCosts';
import { partsPerMillion } from '../../src/engine/schemes/lightning/costs/policies';

const CLIENTS = ['lnd', 'cln', 'eclair', 'ldk'];

/** The costs of parallel edges from a to b. */
function costsOf(cost, amountSat, ...edges) {
  const builder = new TopologyBuilder();
  for (const values of edges) builder.edge(builder.node('a'), builder.node('b'), values);
  const graph = usableGraph(builder.build().topology, amountSat, clientOf(cost));
  return arcCosts(graph, cost, amountSat);
}
const costOf = (...args) => costsOf(...args).costs[0];

const upTo = (max) => fc.oneof(fc.nat(20), fc.nat(5000), fc.integer({ min: 0, max }));
const policy = fc.record({
  baseFeeMsat: upTo(2 ** 32 - 1),
  feePpm: upTo(2 ** 32 - 1),
  timelockBlocks: upTo(65_535),
});
const amountMsat = upTo(1e13).map((amount) => amount + 1);

describe('plain costs', () => {
  test("the paper's formula equals whole-number arithmetic", () => {
    fc.assert(
      fc.property(policy, amountMsat, (edge, amount) => {
        const [base, ppm, timelock] = [edge.baseFeeMsat, edge.feePpm, edge.timelockBlocks].map(
          BigInt,
        );
        const a = BigInt(amount);
        const exact = 1_000_000n * base + a * ppm + (15n * a * timelock + 500n) / 1000n + 1n;
        expect(costOf('paper', amount / 1000, edge)).toBe(Math.min(2 ** 47, Number(exact)));
      }),
      { seed: 1, numRuns: 1000 },
    );
  });

  test('a weight is scaled, is 1 when missing, and never costs nothing', () => {
    expect(costOf('weight', 1, { weight: 0.1 + 0.2 })).toBe(300_000);
    expect(costOf('weight', 1, {})).toBe(1e6);
    expect(costOf('weight', 1, { weight: 5 }, {})).toBe(1e6);
    expect(costOf('weight', 1, { weight: 0 })).toBe(1);
    expect(costOf('weight', 1, { weight: Infinity })).toBe(2 ** 47);
  });

  test('a negative weight is refused by name, unless weights are not used', () => {
    expect(() => costOf('weight', 1, { weight: -2 })).toThrow(InputError);
    expect(() => costOf('auto', 1, { weight: -2 })).toThrow(/from a to b .* -2/);
    expect(costOf('hops', 1, { weight: -2 })).toBe(1);
  });

  test('fee policies decide the automatic cost, and an absent field is 0', () => {
    const both = { feePpm: 7, weight: 3 };
    expect(costOf('paper-or-weight', 1, both)).toBe(7001);
    expect(costOf('auto', 1, both)).toBe(costOf('lnd', 1, both));
    expect(costOf('auto', 1, { weight: 3 })).toBe(3e6);
  });

  test('one fee among weights leaves them in force', () => {
    expect(costOf('auto', 1, { weight: 2, feePpm: 7 }, { weight: 3 })).toBe(2e6);
    expect(costOf('auto', 1, { weight: 0.5, feePpm: 7 }, {}, {})).toBe(5e5);
  });

  test('an arc has the timelock of the channel that routing chose', () => {
    const timelockOf = (...args) => costsOf(...args).timelockBlocks[0];
    const cheap = { weight: 1, feePpm: 10, timelockBlocks: 40 };
    const edges = [{ weight: 2, feePpm: 900, timelockBlocks: 144 }, cheap];
    expect(timelockOf('weight', 1, ...edges)).toBe(40);
    expect(timelockOf('eclair', 1e4, ...edges)).toBe(40);
    expect(timelockOf('lnd', 1e4, ...edges)).toBe(144);
    expect(timelockOf('hops', 1, ...edges)).toBe(timelockOf('hops', 1, ...edges.toReversed()));
    expect(timelockOf('weight', 1, {})).toBe(0);
  });

  test('a two-way edge prices both arcs', () => {
    expect([...costsOf('paper', 1, { feePpm: 1, twoWay: true }).costs]).toEqual([1001, 1001]);
  });
});

describe('clients', () => {
  const channel = { baseFeeMsat: 1000, feePpm: 100, timelockBlocks: 40, capacitySat: 1e7 };

  test('only clients have a free first hop', () => {
    for (const cost of ['paper', 'weight', 'hops', ...CLIENTS]) {
      expect(costsOf(cost, 1, channel).freeFirstHop).toBe(CLIENTS.includes(cost));
    }
  });

  test("the proportional fee matches BOLT 7's example and stays exact past 2^53", () => {
    expect(200 + partsPerMillion(4_999_999, 2000)).toBe(10_199);
    expect(partsPerMillion(9_999_999_999_999, 1_000_001)).toBe(10_000_009_999_998);
  });

  test('each formula gives its worked example', () => {
    const fee = 11_000;
    expect(costOf('lnd', 1e5, channel)).toBe(
      fee + 60 + Math.round((2e5 * Math.log(1 / 0.6)) / 0.342),
    );
    expect(costOf('eclair', 1e5, channel)).toBeCloseTo(
      1000 * (fee + 20_500 + 40.004 + 522.668 / 0.75),
      -1,
    );
    expect(costOf('ldk', 1e5, { ...channel, twoWay: true }) - fee).toBeCloseTo(27_260, -2);
    // Below 0.1% of the median capacity, Core Lightning looks at the fee alone.
    expect(costOf('cln', 100, channel)).toBe(32 * 1010 + 1);
    // The fee is 200. The one piece is its own median, so its risk weighs as much as its fee.
    expect((costOf('cln', 1e5, channel) - 1) / 32).toBeCloseTo(200 + 99 * 200, -0.5);
  });

  test("Core Lightning's k counts the pieces of a channel too small for the amount", () => {
    // Four pieces: the large channel's first, then the small one's three. The median is its second.
    const small = { ...channel, capacitySat: 1e4 };
    const risk = (slope, capacitySat) => (1000 * slope * 1000) / (1 + capacitySat / 100);
    const k = 200 / risk(Math.log(2.5) / 0.3, 1e4);
    const weight = Math.trunc(200 + 99 * k * risk(Math.log(2) / 0.5, 1e7));
    expect(costOf('cln', 1e5, channel, small)).toBe(32 * weight + 1);
    // One that is disabled, or whose minimum is above the amount, gives none.
    for (const barred of [{ disabled: true }, { minHtlcMsat: 1e9 }]) {
      expect(costOf('cln', 1e5, channel, { ...small, ...barred })).toBe(
        costOf('cln', 1e5, channel),
      );
    }
  });

  test('LND takes the worst of parallel channels, the others the best', () => {
    const dear = { ...channel, feePpm: 900 };
    const slow = { ...channel, timelockBlocks: 144 };
    expect(costOf('lnd', 1e5, dear, slow)).toBe(costOf('lnd', 1e5, { ...slow, feePpm: 900 }));
    for (const client of ['cln', 'eclair', 'ldk']) {
      expect(costOf(client, 100, dear, channel)).toBe(costOf(client, 100, channel));
    }
  });

  test('Core Lightning uses a fee that it cannot store only as a last resort', () => {
    expect(costOf('cln', 1, { ...channel, feePpm: 2 ** 20 })).toBe(2 ** 47);
  });

  test('LDK avoids a channel that it would fill past a quarter, and a one-sided one still more', () => {
    const twoSided = { ...channel, twoWay: true };
    expect(costOf('ldk', 2.5e6, twoSided)).toBeLessThan(1e7);
    expect(costOf('ldk', 2.6e6, twoSided)).toBeGreaterThan(1e11);
    expect(costOf('ldk', 1, channel)).toBeGreaterThan(20 * costOf('ldk', 2.6e6, twoSided));
  });

  test("a peer's disabled policy makes a channel two-sided for LDK", () => {
    const builder = new TopologyBuilder();
    builder.edge(builder.node('b'), builder.node('a'), { disabled: true });
    builder.edge(builder.node('a'), builder.node('b'), channel);
    builder.edge(builder.node('a'), builder.node('unreachable'), { disabled: true });
    const { costs } = arcCosts(usableGraph(builder.build().topology, 1), 'ldk', 1);
    expect([...costs]).toEqual([costOf('ldk', 1, { ...channel, twoWay: true })]);
  });

  test('every cost is a whole number in range, whatever is absent', () => {
    const edge = fc
      .tuple(
        policy,
        fc.record({ capacitySat: upTo(1e11), maxHtlcMsat: upTo(1e14) }, { requiredKeys: [] }),
      )
      .map(([fees, limits]) => ({ ...fees, ...limits }));
    fc.assert(
      fc.property(fc.array(edge, { maxLength: 3 }), amountMsat, (edges, amount) => {
        for (const client of CLIENTS) {
          for (const cost of costsOf(client, amount / 1000, ...edges).costs) {
            expect(Number.isInteger(cost) && cost >= 1 && cost <= 2 ** 47).toBe(true);
          }
        }
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});
