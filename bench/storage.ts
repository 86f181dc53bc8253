import { TopologyBuilder } from '../src/engine/graph/topology';
import { FIRST_SCENARIO, type Scenario } from '../src/engine/scenario/scenario';
import { outlineOf } from '../src/engine/storage/bulk';
import { jsonText } from '../src/engine/storage/jsonText';
import { readScenarioFile } from '../src/engine/storage/scenarioFile';
import { scenarioToJson } from '../src/engine/storage/toJson';
import { formatMs, formatRatio, medianCpuMs, type Row } from './measure';

const RUNS = 3;
const EDGES_PER_NODE = 10;

function syntheticScenario(nodes: number): Scenario {
  const builder = new TopologyBuilder();
  for (let node = 0; node < nodes; node++) {
    const index = builder.node(node.toString(16).padStart(66, '0'), `node ${node}`);
    builder.place(index, Math.cos(node), Math.sin(node));
  }
  for (let edge = 0; edge < EDGES_PER_NODE * nodes; edge++) {
    const values = { baseFeeMsat: 1000, feePpm: edge % 997, capacitySat: 1e6 + edge };
    builder.edge(edge % nodes, (edge * 7919 + 1) % nodes, values);
  }
  return { ...FIRST_SCENARIO, network: { kind: 'custom', name: 'bench', ...builder.build() } };
}

export async function run(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const nodes of [5000, 50_000]) {
    const scenario = syntheticScenario(nodes);
    const write = () => jsonText(scenarioToJson(scenario));
    const text = write();
    const file = { name: 'bench.json', bytes: Buffer.from(text) };
    const size = `${nodes.toLocaleString('en')} synthetic nodes`;
    const openMs = await medianCpuMs(RUNS, () => readScenarioFile(file));
    const parseMs = await medianCpuMs(RUNS, () => JSON.parse(text));
    const encodeChange = () => structuredClone(scenarioToJson(outlineOf(scenario)));
    rows.push(
      {
        work: `Save a scenario file, ${size} (${(file.bytes.length / 1e6).toFixed(1)} MB)`,
        figure: formatMs(await medianCpuMs(RUNS, write)),
      },
      {
        work: `Open and check it, ${size}`,
        figure: formatMs(openMs),
        against: `${formatRatio(openMs / parseMs)} the time of JSON.parse`,
      },
      {
        work: `Encode one change for the autosave, without the database, ${size}`,
        figure: formatMs(await medianCpuMs(RUNS, encodeChange)),
      },
    );
  }
  return rows;
}
