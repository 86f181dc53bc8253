import { counted, formatCount } from '../format';

export interface ImportReport {
  /** Such as 'LND describegraph'. */
  format: string;
  nodes: number;
  /** Lightning channels or graph edges as read, including any that are then skipped. */
  channels: number;
  /** What the format calls them. */
  unit: 'channel' | 'edge';
  /** How many things were left out or carry nothing, by reason, such as 'self-loops'. */
  skipped: Record<string, number>;
  notes: string[];
  /** The file does not say which way its edges run, so they were read as two-way. */
  assumedTwoWay?: boolean;
}

export const BY_HOPS = 'There are no fee policies, so routes are chosen by hops.';

/** A summary line, then one for each reason to skip and each note. */
export function reportLines(report: ImportReport): string[] {
  const { format, nodes, channels, unit, skipped, notes, assumedTwoWay } = report;
  return [
    `${format}: ${counted(nodes, 'node')} and ${counted(channels, unit)}.`,
    ...Object.entries(skipped).map(
      ([reason, count]) => `Skipped ${reason}: ${formatCount(count)}.`,
    ),
    ...(assumedTwoWay ? ['Every edge was read as two-way.'] : []),
    ...notes,
  ];
}
