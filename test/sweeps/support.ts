import { readFile } from 'node:fs/promises';
import { TopologyBuilder } from '../../src/engine/graph/topology';
import { findingsOf } from '../../src/report/sweeps/findings';
import { sweepTable } from '../../src/report/sweeps/tables';
import { loadNetwork } from '../../src/workers/jobs/loadNetwork';
import { runSweep } from '../../src/workers/jobs/sweep';
import { createLocalPool } from '../support/localPool';

const host = {
  readers: createLocalPool(),
  openBundled: (path) => readFile(new URL(`../../public/${path}`, import.meta.url)),
  mayDownload: false,
  downloads: { get: async () => undefined, set: async () => undefined },
};

export const open = (network, seed) => loadNetwork(host, network, seed);

export const run = (sweep, control = {}, workers = 2) =>
  runSweep(createLocalPool(workers), sweep, { open, ...control });

/** The caption, and the rows of the CSV by column name. */
export async function exported(sweep, control) {
  const findings = findingsOf(null, sweep, await run(sweep, control));
  const { columns, rows } = sweepTable(findings);
  const byName = (row) => Object.fromEntries(columns.map((column, at) => [column, row[at]]));
  return { ...findings, rows: rows.map(byName) };
}

/** A network of the user's own: a line through the letters given. */
export function line(letters, name = 'edges.csv') {
  const builder = new TopologyBuilder();
  const nodes = [...letters].map((id) => builder.node(id));
  for (let at = 1; at < nodes.length; at++)
    builder.edge(nodes[at - 1], nodes[at], { twoWay: true });
  return { kind: 'custom', name, synthetic: false, ...builder.build() };
}
