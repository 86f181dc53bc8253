import type { Positions, Topology } from '../graph/topology';
import { type Column, exportOf } from './write/columns';
import { writeCsv } from './write/csv';
import { writeGexf, writeGraphml } from './write/xml';

const WRITERS = { graphml: writeGraphml, gexf: writeGexf, csv: writeCsv };

export interface WriteOptions {
  /** Also the file's extension. */
  format: keyof typeof WRITERS;
  positions?: Positions | null;
  /** Results to add, indexed like the topology's nodes. */
  nodeColumns?: Column[];
}

export function writeNetwork(topology: Topology, options: WriteOptions): string {
  const { format, positions = null, nodeColumns = [] } = options;
  return WRITERS[format](exportOf(topology, positions, nodeColumns));
}
