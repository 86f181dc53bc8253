import { describe, expect, test } from 'vitest';
import { sum } from '../../src/engine/arrays';
import { TopologyBuilder } from '../../src/engine/graph/topology';
import { generate, parseSpec } from '../../src/engine/networks/generators';
import { createRandom, randomIndex } from '../../src/engine/random';
import { graphOf } from '../../src/engine/schemes/graphOf';
import { DEFAULT_SETTINGS } from '../../src/engine/schemes/settings';
import { analyze } from '../../src/workers/jobs/analyze';
import { compareClients, findWatchers, reportOnPayees } from '../../src/workers/jobs/myNode';
import { reportOnNode } from '../../src/workers/jobs/questions';
import { slowPayments, slowView } from '../lightning/slowLightning';
import { createLocalPool } from '../support/localPool';

const pool = createLocalPool(2);
const FIGURES = ['intercepted', 'named', 'suspicion'];

/** Leaves, ties, one-way arcs, priors with zeros and timelocks, in every mode. */
function randomCase(seed) {
  const random = createRandom(seed);
  const pick = (...options) => options[randomIndex(random, options.length)];
  const nodes = pick(5, 8, 11);
  const fees = pick([1], [1, 2], [1, 2, 3, 5, 8]);
  const builder = new TopologyBuilder();
  const join = (a, b) => {
    const weight = pick(...fees);
    const terms = { weight, baseFeeMsat: 1000 * weight, timelockBlocks: pick(0, 1, 4) };
    builder.edge(builder.node(`n${a}`), builder.node(`n${b}`), {
      ...terms,
      twoWay: random() < 0.85,
    });
  };
  for (let node = 1; node < nodes; node++) join(node, randomIndex(random, node));
  for (let extra = pick(1, 3, 6); extra > 0; extra--) {
    join(randomIndex(random, nodes), randomIndex(random, nodes));
  }
  const { topology } = builder.build();
  for (const name of ['pays', 'paid']) {
    const weights = pick([1], [0, 0.5, 1, 3]);
    topology.attributes.set(
      name,
      Float64Array.from(topology.ids, () => pick(...weights)),
    );
  }
  const settings = {
    ...DEFAULT_SETTINGS,
    cost: pick('weight', 'hops', 'lnd', 'eclair'),
    routes: pick(1, 1, 2, 3),
    about: pick('sender', 'recipient'),
    timelock: pick('hidden', 'seen'),
    padding: pick(0, 1, 3),
    ...{ amount: 1, prior: 'pays', recipientPrior: 'paid' },
  };
  const graph = graphOf(topology, settings);
  const [senders, recipients] = ['pays', 'paid'].map((name) =>
    Array.from(graph.topologyNode, (row) => topology.attributes.get(name)[row]),
  );
  const payments = slowPayments(graph, settings);
  const observed = (adversaries, priors = { senders, recipients }) =>
    slowView(
      payments,
      priors,
      graph.ids.map((id) => adversaries.includes(id)),
      settings,
    );
  return { topology, settings, graph, senders, recipients, observed, pick };
}

/** The node's figures for the payments in `own`, as judged against those in `all`. */
function slowFigures(node, all, own = all) {
  const mean = (value) =>
    sum(
      [...own.observations]
        .filter(([, { weights }]) => weights[node] > 0)
        .map(([key, { weights }]) => weights[node] * value(all.observations.get(key).weights)),
    ) / own.sent[node];
  return {
    intercepted: mean(() => 1),
    named: mean((weights) => Number(weights.filter(Boolean).length === 1)),
    suspicion: mean((weights) => weights[node] / sum(weights)),
  };
}

function expectSame(found, expected, where) {
  for (const name of FIGURES)
    expect(found[name], `${name}, ${where}`).toBeCloseTo(expected[name], 9);
}

function expectRanking({ ranked, tried }, expected, where) {
  const seeing = expected.filter(({ intercepted }) => intercepted > 0);
  const best = seeing.map(({ suspicion }) => suspicion).sort((a, b) => b - a);
  expect(tried).toBeUndefined();
  expect(ranked, where).toHaveLength(Math.min(10, seeing.length));
  ranked.forEach((row, rank) => {
    expectSame(
      row,
      seeing.find(({ node }) => node === row.node),
      where,
    );
    expect(row.suspicion).toBeCloseTo(best[rank], 9);
  });
}

describe('the nodes that see one node alone', () => {
  test('match a listing of every payment, for each adversary in turn', async () => {
    for (let seed = 0; seed < 150; seed++) {
      const { topology, settings, graph, observed, pick } = randomCase(seed);
      const node = graph.ids.indexOf(pick(...graph.ids));
      if (observed([]).sent[node] === 0) continue;
      const expected = graph.ids.map((id) => ({ node: id, ...slowFigures(node, observed([id])) }));
      const found = await findWatchers(pool, { topology, settings, node: graph.ids[node] });
      expectRanking(found, expected, `seed ${seed}`);
    }
  });

  test.each([
    ['lightning', 'scale-free:60:2'],
    ['dandelion', 'k-out:14:3'],
    ['dandelion++', 'k-out:14:3'],
  ])('equal the report against that one adversary, under %s', async (scheme, spec) => {
    const { topology } = generate(parseSpec(spec), 1);
    const settings = { ...DEFAULT_SETTINGS, scheme };
    const [node, ...others] = topology.ids.toReversed();
    const expected = [];
    for (const id of others) {
      const report = await reportOnNode(pool, { topology, settings, adversaries: [id] }, node);
      expected.push({ ...report, node: id });
    }
    expectRanking(await findWatchers(pool, { topology, settings, node }), expected, scheme);
  });

  test('say when only some were tried', async () => {
    const { topology } = generate(parseSpec('k-out:60:4'), 1);
    const settings = { ...DEFAULT_SETTINGS, scheme: 'dandelion++' };
    expect((await findWatchers(pool, { topology, settings, node: topology.ids[0] })).tried).toBe(
      24,
    );
  });
});

test('payments to chosen nodes are judged against all payments', async () => {
  let compared = 0;
  for (let seed = 0; seed < 80; seed++) {
    const { topology, settings, graph, senders, recipients, observed, pick } = randomCase(seed);
    const adversaries = [pick(...graph.ids), pick(...graph.ids)];
    const node = graph.ids.indexOf(pick(...graph.ids));
    if (observed(adversaries).sent[node] === 0) continue;
    const asked = { node: graph.ids[node], others: graph.ids };
    const payees = await reportOnPayees(pool, { topology, settings, adversaries }, asked);
    for (const [other, { figures, why }] of payees.entries()) {
      const rest = adversaries.filter((id) => id !== graph.ids[other]);
      const only = (weights) => weights.map((weight, at) => (at === other ? weight : 0));
      const own = observed(
        rest,
        settings.about === 'sender'
          ? { senders, recipients: only(recipients) }
          : { senders: only(senders), recipients },
      );
      if (own.sent[node] === 0) {
        expect([figures, why]).toEqual([null, expect.any(String)]);
        continue;
      }
      expectSame(figures, slowFigures(node, observed(rest), own), `seed ${seed}`);
      compared++;
    }
  }
  expect(compared).toBeGreaterThan(100);
});

test("each client's row is what choosing that client gives", async () => {
  const { topology, graph } = randomCase(3);
  const question = {
    topology,
    settings: DEFAULT_SETTINGS,
    adversaries: { by: 'degree', count: 1 },
  };
  const node = graph.ids[graph.degree.indexOf(Math.min(...graph.degree))];
  const arrived = [];
  const rows = await compareClients(
    createLocalPool(),
    { ...question, additions: [], node },
    { onProgress: (progress) => arrived.push(progress.rows.filter((row) => row.figures).length) },
  );
  expect([...new Set(arrived)]).toEqual([0, 1, 2, 3]);
  for (const { client, figures } of rows) {
    const settings = { ...DEFAULT_SETTINGS, cost: client };
    const { adversaries } = await analyze(pool, { ...question, settings });
    expectSame(
      figures,
      await reportOnNode(pool, { topology, settings, adversaries }, node),
      client,
    );
  }
});
