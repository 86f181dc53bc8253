import type { Analysis } from '../../engine/analysis/result';
import {
  type AutomaticChoices,
  automaticChoices,
  settingsInUse,
} from '../../engine/analysis/settingsInUse';
import { toCsv } from '../../engine/files/csvWriter';
import { isObject } from '../../engine/files/json';
import { isChanceName, type RuleFile } from '../../engine/rules/ruleFile';
import { chancesOf } from '../../engine/schemes/registry';
import type { Settings, TableSettings } from '../../engine/schemes/settings';
import { analysisReport } from './analysis';
import { placementRows, withoutRows } from './placements';
import { countAdded, type Subject } from './setup';

type Cell = string | number | boolean | null;

/** A result as data: what the page exports, `--json` prints and the library returns. */
export type ResultRecord<Result> = Result &
  AutomaticChoices & {
    network: string;
    synthetic: boolean;
    /** What was taken for granted in reading the network's files, if anything. */
    assumptions?: string[];
    /** What the scenario adds to the network, if anything. */
    added?: { wallets: number; nodes: number; arcs: number; sybils?: number };
    /** Those that bear on the result. */
    settings: ReturnType<typeof settingsAsOptions>;
  };

export function resultRecord<Result extends object>(
  result: Result,
  { network, settings }: Subject,
): ResultRecord<Result> {
  const { title, synthetic, assumptions } = network;
  return {
    network: title,
    synthetic,
    assumptions: assumptions?.length ? assumptions : undefined,
    added: countAdded(network.topology),
    ...withoutRows(result),
    ...automaticChoices(network.topology, settings),
    settings: settingsAsOptions(settings),
  };
}

export function analysisRecord(analysis: Analysis, subject: Subject, { perPlacement = false }) {
  const rows = perPlacement ? { perPlacement: placementRows(analysis) } : {};
  return { ...resultRecord(analysis, subject), ...rows };
}

/** A row for each placement, and on each what it was asked of. */
export function placementRecords(analysis: Analysis, subject: Subject): object[] {
  const asked = resultRecord({ adversaries: analysis.adversaries.length }, subject);
  return placementRows(analysis).map((row) => ({ ...row, ...asked }));
}

/** Records as rows, with the columns of any of them. */
export function recordsCsv(records: object[]): string {
  const rows = records.map(
    (record) => new Map(Object.entries(record).flatMap(([name, value]) => cellsOf(name, value))),
  );
  const columns = [...new Set(rows.flatMap((row) => [...row.keys()]))];
  return toCsv([columns, ...rows.map((row) => columns.map((column) => row.get(column) ?? null))]);
}

/** The settings in use, spelt as the library takes them. */
function settingsAsOptions(
  settings: Settings,
): Partial<TableSettings> & { schemeFile?: RuleFile; set?: Record<string, number> } {
  const others = Object.entries(settingsInUse(settings)).filter(([name]) => !isChanceName(name));
  const set = chancesOf(settings).map(({ key, value }) => [key, value]);
  return { ...Object.fromEntries(others), ...(set.length > 0 && { set: Object.fromEntries(set) }) };
}

/** The record, and then the words that go with it. */
export function analysisCsv(analysis: Analysis, subject: Subject): string {
  const { sentence, remarks } = analysisReport(analysis, subject);
  return recordCsv({ ...resultRecord(analysis, subject), sentence, remarks: remarks.join(' ') });
}

/** A record as a header and one row, so that the files of several runs can be stacked. */
export function recordCsv(record: object): string {
  return recordsCsv([record]);
}

/** Nested values get names such as entropy.median, and a list stays JSON in one cell. */
function cellsOf(name: string, value: unknown): [string, Cell][] {
  if (value === undefined) return [];
  if (/intervals\.\w+$/.test(name) && Array.isArray(value))
    return cellsOf(name, { low: value[0], high: value[1] });
  if (Array.isArray(value)) return [[name, JSON.stringify(value)]];
  if (!isObject(value)) return [[name, value as Cell]];
  return Object.entries(value).flatMap(([part, inner]) => cellsOf(`${name}.${part}`, inner));
}
