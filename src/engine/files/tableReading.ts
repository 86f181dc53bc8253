import { InputError } from '../errors';
import { quoted } from './text';

export const LAYOUTS = {
  edges: 'Edge list',
  adjacency: 'Adjacency list',
  matrix: 'Adjacency matrix',
} as const;
export type Layout = keyof typeof LAYOUTS;

export const SEPARATORS = {
  tab: '\t',
  semicolon: ';',
  comma: ',',
  bar: '|',
  space: ' ',
  colon: ':',
  arrow: '->',
} as const;
export type Separator = keyof typeof SEPARATORS;

/** What a user may say about a table. Whatever is left out is worked out from the table. */
export interface TableOptions {
  layout?: Layout;
  separator?: Separator;
  /** A line of the file, counted from 1. */
  headerRow?: number | 'none';
  /** Lines at the top to pass over, such as a title. */
  skipLines?: number;
  /** Source, target and perhaps the weight or 'none': each a heading, or a number counted from 1. */
  columns?: string | (string | number)[];
  /** Whether edges are one-way, where the file does not say. */
  directed?: boolean;
}

export interface TableRequest extends TableOptions {
  /** The user has seen the reading, so what is in doubt is read as shown. */
  confirmed?: boolean;
  /** The text came from the clipboard, which may hold anything. */
  pasted?: boolean;
}

export function chosenColumns(columns: TableOptions['columns'] = []): string[] {
  return (Array.isArray(columns) ? columns : String(columns).split(',')).map((column) =>
    String(column).trim(),
  );
}

/** Something that a table leaves open. */
export interface Doubt {
  about: keyof TableOptions;
  question: string;
  /** The command-line flags that settle it. */
  advice: string;
}

/** How a table was read. Columns count from 0, and -1 is none. */
export interface TableReading {
  /** The first rows, a title and the header included. */
  rows: { line: number; cells: string[] }[];
  separator: Separator;
  layout: Layout;
  headerRow: number | 'none';
  /** The line at which the data starts. */
  firstRow: number;
  /** By column, and empty without a header. */
  headings: string[];
  source: number;
  target: number;
  weight: number;
  /** 'by row' where a column or an arrow gives each edge's direction. */
  directed: boolean | 'by row';
  doubts: Doubt[];
}

/** The files that a network was read from, and how, so that they can be read in another way. */
export interface TableSource<Content> {
  files: Content[];
  request: TableRequest;
  table: TableReading;
}

/** A table that is ambiguous, or fails as it was read. Another reading may mend either. */
export class TableError extends InputError {
  constructor(
    readonly table: TableReading,
    message: string,
  ) {
    super(message);
  }
}

/** Options come from scripts and the command line, so their types are no guarantee. */
export function checkTableOptions({ layout, separator, headerRow, skipLines }: TableOptions): void {
  const expect = (flag: string, value: unknown, isValid: boolean, wanted: string) => {
    if (value === undefined || isValid) return;
    throw new InputError(`--${flag} must be ${wanted}, not ${quoted(value)}.`);
  };
  const expectKey = (flag: string, value: string | undefined, choices: object) =>
    expect(
      flag,
      value,
      Object.hasOwn(choices, value ?? ''),
      `one of ${Object.keys(choices).join(', ')}`,
    );
  const isFrom = (least: number, value: unknown) =>
    Number.isInteger(value) && Number(value) >= least;
  expectKey('layout', layout, LAYOUTS);
  expectKey('separator', separator, SEPARATORS);
  expect(
    'header-row',
    headerRow,
    headerRow === 'none' || isFrom(1, headerRow),
    'a line number or none',
  );
  expect('skip-lines', skipLines, isFrom(0, skipLines), 'a whole number of 0 or more');
}
