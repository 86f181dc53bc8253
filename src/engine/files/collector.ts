import { InputError } from '../errors';
import { type Drawing, type EdgeValues, TopologyBuilder } from '../graph/topology';
import { isObject } from './json';
import type { ImportReport } from './report';
import { quoted } from './text';

export interface Imported extends Drawing {
  report: ImportReport;
  /** The ids of the nodes that the file marks as adversaries, if it has such a column. */
  adversaries?: string[];
}

/** What decoding leaves in place of bytes that are not UTF-8. */
export const UNDECODED = '\uFFFD';

export function notUtf8(field: string, value: string): string {
  return `${field} ${quoted(value)} has a character that is not UTF-8, so different nodes could be taken for one. Save the file as UTF-8.`;
}

/** One object to refill for every edge: garbage would make V8 copy the freshly parsed file. */
export function reusableEdgeValues(): Required<EdgeValues> {
  return {
    weight: Number.NaN,
    baseFeeMsat: Number.NaN,
    feePpm: Number.NaN,
    timelockBlocks: Number.NaN,
    capacitySat: Number.NaN,
    minHtlcMsat: Number.NaN,
    maxHtlcMsat: Number.NaN,
    updatedAtSeconds: Number.NaN,
    twoWay: false,
    disabled: false,
  };
}

/** What every reader fills in: the network, its report, and the place to name in an error. */
export class Collector {
  readonly builder = new TopologyBuilder();
  readonly assumptions: string[] = [];
  readonly notes: string[] = [];
  /** The number of the line or record being read. */
  at = 0;
  private place = '';
  private readonly skipped: Record<string, number> = {};

  /** Errors from here on name this file and a unit of it, such as 'line' or 'edge'. */
  reading(name: string, unit: string): void {
    this.place = `${name}, ${unit}`;
    this.at = 0;
  }

  error(problem: string): InputError {
    return new InputError(`${this.place} ${this.at}: ${problem}`);
  }

  skip(reason: string, count = 1): void {
    if (count > 0) this.skipped[reason] = (this.skipped[reason] ?? 0) + count;
  }

  /** Visits a JSON list of objects, counting them for errors. */
  forEachRecord(list: unknown[], visit: (record: Record<string, unknown>) => void): void {
    for (let i = 0; i < list.length; i++) {
      const record = list[i];
      this.at = i + 1;
      if (!isObject(record)) throw this.error(`expected an object, but found ${quoted(record)}.`);
      visit(record);
    }
  }

  id(value: unknown, field: string): string {
    if (typeof value === 'string' && value.includes(UNDECODED))
      throw this.error(notUtf8(field, value));
    if (typeof value === 'string' && value !== '') return value;
    if (typeof value === 'number') return String(value);
    // networkx writes a tuple, such as a grid's node, as a list.
    if (Array.isArray(value) && value.length > 0 && value.every((v) => typeof v !== 'object')) {
      return value.join(',');
    }
    const absent = value === undefined || value === null || value === '';
    throw this.error(absent ? `${field} is missing.` : `${field} is ${quoted(value)}, not an id.`);
  }

  protected imported(format: string, channels: number, unit: ImportReport['unit']): Imported {
    const { builder, skipped, assumptions, notes } = this;
    const report = {
      format,
      nodes: builder.nodeCount,
      channels,
      unit,
      skipped,
      assumptions,
      notes,
    };
    return { ...builder.build(), report };
  }
}
