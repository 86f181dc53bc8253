import { deflateSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { documentFromJson } from '../../src/engine/documents';
import { MAX_NODES, TopologyBuilder } from '../../src/engine/graph/topology';
import { MIX_PARAMETERS } from '../../src/engine/mixes/mixScenario';
import { FIRST_SCENARIO } from '../../src/engine/scenario/scenario';
import { DEFAULT_SETTINGS, PARAMETERS } from '../../src/engine/schemes/settings';
import { scenarioFromParts, summaryFromJson } from '../../src/engine/storage/autosave';
import { bulkOf, bulkToJson, outlineOf } from '../../src/engine/storage/bulk';
import { jsonText } from '../../src/engine/storage/jsonText';
import { packLink, unpackLink } from '../../src/engine/storage/link';
import { readScenarioFile, scenarioFromJson } from '../../src/engine/storage/scenarioFile';
import { scenarioToJson } from '../../src/engine/storage/toJson';
import { recordCsv } from '../../src/report/results/record';
import { analyze } from '../../src/workers/jobs/analyze';
import { createLocalPool } from '../support/localPool';
import { sampleJson, sampleText } from './frozen';

const read = (text, encoding = 'utf8') =>
  readScenarioFile({ name: 'a.json', bytes: Buffer.from(text, encoding) });

describe('what version 1 stored', () => {
  const autosave = sampleJson('autosave-v1.json');
  test.each([
    ['file', () => read(sampleText('scenario-v1.json'))],
    ['link', async () => documentFromJson(await unpackLink(sampleText('link-v1.txt'))).content],
    ['autosave', () => scenarioFromParts(autosave.outline, autosave.bulk)],
  ])('opens whole from a %s, and gives the known answer', async (_, open) => {
    const scenario = await open();
    const stored = sampleJson('scenario-v1.json');
    expect(scenarioToJson(scenario)).toMatchObject({ ...stored, version: 2 });
    const { topology } = scenario.network;
    expect(topology.ids).toEqual(['__proto__', '007', '7', '02e5']);
    expect([...topology.attributes.get('stake')]).toEqual([1, 2.5, Number.NaN, 4]);
    const analysis = await analyze(createLocalPool(), { ...scenario, topology });
    expect(analysis.intercepted).toBeCloseTo(1 / 12 + 1 / 12, 12);
  });

  test('is listed as recent work', () => {
    const summary = { name: 'Square', scheme: 'Lightning', savedAtMs: 1798876800000 };
    expect(summaryFromJson(autosave.summary)).toEqual(summary);
    expect(() => summaryFromJson({ ...autosave.summary, version: 3 })).toThrow(/newer anonscope/);
  });
});

test('every setting is written, even at its default', () => {
  const { settings, mix } = scenarioToJson(FIRST_SCENARIO);
  expect(Object.keys(settings)).toEqual(Object.keys(PARAMETERS));
  expect(Object.keys(mix.settings)).toEqual(Object.keys(MIX_PARAMETERS));
});

test('any drawing comes back the same from a file, a link and an autosave', async () => {
  const number = fc.double().map((value) => value + 0);
  const coordinate = fc.float({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0);
  const text = fc.string({ unit: 'binary', maxLength: 5 });
  const nodes = fc.array(fc.tuple(text, text, number, coordinate, coordinate));
  const edges = fc.array(fc.tuple(text, text, number, fc.boolean(), fc.boolean()), {
    maxLength: 3,
  });
  const property = fc.asyncProperty(nodes, edges, async (nodeRows, edgeRows) => {
    const builder = new TopologyBuilder();
    for (const [id, label, value, x, y] of nodeRows) {
      builder.setAttribute(builder.node(id, label), '__proto__', value);
      builder.place(builder.node(id), x, y);
    }
    for (const [from, to, feePpm, twoWay, disabled] of edgeRows) {
      builder.edge(builder.node(from), builder.node(to), { feePpm, twoWay, disabled });
    }
    const network = { kind: 'custom', name: 'n', synthetic: true, ...builder.build() };
    const scenario = { ...FIRST_SCENARIO, network };
    const json = scenarioToJson(scenario);
    expect(await read(jsonText(json))).toEqual(scenario);
    expect(scenarioFromJson(await unpackLink(await packLink(json)))).toEqual(scenario);
    const bulk = structuredClone(bulkToJson(bulkOf(scenario), (column) => column));
    expect(scenarioFromParts(scenarioToJson(outlineOf(scenario)), bulk)).toEqual(scenario);
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
});

test('a file written by hand needs only a network', async () => {
  const text =
    '{"network": {"kind": "generated", "spec": "ring:9"},\r\n"version": 2, "anonscope": "scenario"}';
  const scenario = await read(`\ufeff${text}`, 'utf16le');
  expect(scenario).toMatchObject({ settings: DEFAULT_SETTINGS, adversaries: [] });
  expect(scenario.network).toEqual({ kind: 'generated', spec: 'ring:9' });
});

test.each([
  'a,b\nb,c',
  '',
  '{"nodes": [{"alias": "anonscope"}], "edges": [',
  '{"graph": {"anonscope": "scenario"}, "nodes": []}',
])('%j is not taken for a scenario', async (text) => {
  expect(await read(text)).toBeNull();
});

test.each([
  [(s) => (s.version = 3), /a\.json: This scenario was made by a newer anonscope \(format 3/],
  [(s) => delete s.version, /"version" is missing/],
  [(s) => (s.settings.pf = 2), /settings: pf must be a number from 0 to .*, not 2/],
  [(s) => (s.settings.speed = 2), /no setting called "speed"/],
  [(s) => (s.adversary = []), /no part called "adversary"/],
  [(s) => (s.adversaries = [7]), /adversaries\[0\] must be text in quotes, not 7/],
  [(s) => (s.adversaries = { by: 'luck', count: 1 }), /adversaries\.by must be one of degree/],
  [(s) => (s.network.topology.target[2] = 4), /topology\.target\[2\] must be .* below 4, not 4/],
  [(s) => s.network.topology.labels.pop(), /length of network\.topology\.labels must be 4, not 3/],
  [(s) => (s.network.topology.ids[1] = '7'), /ids\[2\] must be different/],
  [(s) => (s.network.topology.ids = Array(MAX_NODES + 1).fill('')), /more than 60,000 nodes/],
  [(s) => (s.mix.trace.trace.rounds = 3), /mix\.trace\.trace: A trace needs "rounds"/],
])('a damaged file is refused with the place: %#', async (damage, message) => {
  const json = sampleJson('scenario-v1.json');
  damage(json);
  await expect(read(JSON.stringify(json))).rejects.toThrow(message);
});

test('a cut-off file and an unknown kind of document are named as such', async () => {
  await expect(read(sampleText('scenario-v1.json').slice(0, 200))).rejects.toThrow(/ends in the/);
  expect(() => documentFromJson({ anonscope: 'quiz', version: 1 })).toThrow(/"quiz".*update/);
});

describe('a link', () => {
  const link = sampleText('link-v1.txt');

  test('survives the punctuation that follows it in a message', async () => {
    expect(await unpackLink(`${link}).`)).toEqual(await unpackLink(link));
  });

  test('is refused when cut short, newer, or packed from a huge text', async () => {
    await expect(unpackLink(link.slice(0, -8))).rejects.toThrow(/damaged or was cut short/);
    await expect(unpackLink('')).rejects.toThrow(/damaged/);
    await expect(unpackLink(`2${link.slice(1)}`)).rejects.toThrow(/newer anonscope/);
    const huge = deflateSync(Buffer.alloc(20 << 20, ' ')).toString('base64url');
    await expect(unpackLink(`1.${huge}`)).rejects.toThrow(/over 4 MB/);
  });

  test('is not made when it would be too long, or too large to open', async () => {
    expect(
      await packLink({ values: fc.sample(fc.double(), { seed: 1, numRuns: 5000 }) }),
    ).toBeNull();
    expect(await packLink({ text: ' '.repeat(5 << 20) })).toBeNull();
  });
});

test('a result is one row of CSV, in which a formula stays text', () => {
  const record = { network: '=1+1', adversaries: ['a,b'], entropy: { min: 0 }, identified: null };
  expect(recordCsv(record)).toBe(
    `network,adversaries,entropy.min,identified\n"'=1+1","[""a,b""]",0,\n`,
  );
});
