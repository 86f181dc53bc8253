import { counted, formatCount } from '../format';
import type { TableReading } from './tableReading';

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
  /** What the reader took for granted, and could be wrong about. An analysis repeats these. */
  assumptions: string[];
  notes: string[];
  /** The file does not say which way its edges run, so they were read as two-way. */
  assumedTwoWay?: boolean;
  /** Directions whose last update is over 14 days older than the dump. Left out if there is none. */
  staleDirections?: number;
  /** How a table was read, to show it and to correct it. */
  table?: TableReading;
}

export const BY_HOPS = 'There are no fee policies, so routes are chosen by hops.';

/** A summary line, then one for each reason to skip and each assumption or note. */
export function reportLines(report: ImportReport): string[] {
  const { format, nodes, channels, unit, skipped, assumptions, notes } = report;
  return [
    `${format}: ${counted(nodes, 'node')} and ${counted(channels, unit)}.`,
    ...Object.entries(skipped).map(
      ([reason, count]) => `Skipped ${reason}: ${formatCount(count)}.`,
    ),
    ...assumptions,
    ...notes,
  ];
}

export function assumeTwoWay(report: ImportReport): void {
  report.assumedTwoWay = true;
  report.assumptions.unshift('Every edge was read as two-way.');
}
