import { InputError } from '../errors';
import { formatCount } from '../format';
import { type Drawing, TopologyBuilder } from '../graph/topology';

/** Lightning look-alikes in public/snapshots, made by scripts/makeSnapshots.ts. */
export const SYNTHETIC_NETWORKS = [
  { name: 'synthetic-1200', nodes: 1200, year: 2018 },
  { name: 'synthetic-6000', nodes: 6000, year: 2021 },
  { name: 'synthetic-15000', nodes: 15_000, year: 2026 },
] as const;

export type SyntheticNetwork = (typeof SYNTHETIC_NETWORKS)[number];

export function syntheticNetwork(name: string): SyntheticNetwork {
  const network = SYNTHETIC_NETWORKS.find((candidate) => candidate.name === name);
  if (network) return network;
  throw new InputError(`There is no synthetic network called "${name}". Pick another network.`);
}

export function syntheticTitle({ nodes }: SyntheticNetwork): string {
  return `Synthetic Lightning (${formatCount(nodes)})`;
}

/** Gzipped JSON. Not named .gz, which some servers unpack on the way and others do not. */
export function syntheticPath({ name }: SyntheticNetwork): string {
  return `snapshots/${name}.bin`;
}

/** What such a file holds. Channel c has its two ends, and their policies, at 2c and 2c + 1. */
export interface ChannelTable {
  version: 1;
  aliases: string[];
  positions: number[];
  ends: number[];
  capacitySat: number[];
  baseFeeMsat: number[];
  feePpm: number[];
  timelockBlocks: number[];
}

export function drawChannels(table: ChannelTable): Drawing {
  const { aliases, positions, ends } = table;
  const builder = new TopologyBuilder();
  aliases.forEach((alias, node) => {
    builder.place(builder.node(`syn${node}`, alias), positions[2 * node], positions[2 * node + 1]);
  });
  for (let end = 0; end < ends.length; end++) {
    builder.edge(ends[end], ends[end ^ 1], {
      capacitySat: table.capacitySat[end >> 1],
      baseFeeMsat: table.baseFeeMsat[end],
      feePpm: table.feePpm[end],
      timelockBlocks: table.timelockBlocks[end],
    });
  }
  return builder.build();
}
