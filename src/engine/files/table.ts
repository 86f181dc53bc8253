import Papa from 'papaparse';
import { InputError } from '../errors';
import { formatCount } from '../format';
import { visibleText } from '../isolates';
import { withoutFormulaGuard } from './csvWriter';
import { guessSeparator, splitAtArrows, splitAtColon, splitAtSpaces } from './separators';
import { SEPARATORS, type Separator } from './tableReading';
import { withoutFrame } from './terminalTables';

export interface Row {
  /** Trimmed, and without empty cells at the end. */
  cells: string[];
  /** With their spaces. */
  exactCells: string[];
  line: number;
  /** What the row's arrow says, if it has one. */
  oneWay?: boolean;
}

const MAX_LINES = 5_000_000;
const MAX_LINE_LENGTH = 1_000_000;
export const HEAD_ROWS = 50;
const RULE = /^:?[-=]+:?$/;
const PREAMBLE_LINE = /^\s*([#%]|\/\/|```|"?sep=.?"?\s*$|$)/;

/** A header in lower case, without spaces or punctuation: `Fee base (msat)` is `feebasemsat`. */
export function columnKey(header: string): string {
  return header.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

/**
 * Text in columns, divided by tabs, semicolons, commas, bars, spaces, a colon or arrows. Empty rows and
 * lines that start with # are passed over.
 */
export class Table {
  readonly separator: Separator;
  readonly delimiter: string;
  /** The first rows, in which to look for a header. */
  readonly head: Row[] = [];
  /** The last comment above the first row: some tools write the header there. */
  readonly comment: Row;
  /** The comments and empty lines above the first row. */
  readonly preamble: string;
  /** Whether the second line has its first cell in quotes, as R writes row names. */
  readonly quotesFirstCell: boolean;
  readonly commentCount: number;
  /** The line that a frame sets apart as the header. */
  readonly ruledLine?: number;
  private readonly body: string;
  private readonly firstLine: number;
  private readonly newline: '\n' | '\r';

  constructor(
    given: string,
    readonly name: string,
    separator?: Separator,
  ) {
    const { text, isFramed, ruledLine } = withoutFrame(given, name);
    this.ruledLine = ruledLine;
    this.newline = text.includes('\n') ? '\n' : '\r';
    let [bodyStart, firstLine, comments] = [0, 1, 0];
    let comment = { text: '', line: 0 };
    forEachLine(text, this.newline, (start, end, line) => {
      if (line > MAX_LINES || end - start > MAX_LINE_LENGTH) {
        throw this.error(
          line,
          `a table may have ${formatCount(MAX_LINES)} lines of ${formatCount(MAX_LINE_LENGTH)} characters at most.`,
        );
      }
      if (text[start] === '#') comments++;
      if (start !== bodyStart || !PREAMBLE_LINE.test(text.slice(start, end))) return;
      [bodyStart, firstLine] = [end + 1, line + 1];
      if (text[start] === '#') comment = { text: text.slice(start + 1, end), line };
    });
    this.body = text.slice(bodyStart);
    this.firstLine = firstLine;
    this.commentCount = comments;
    this.preamble = text.slice(0, bodyStart);
    this.separator = separator ?? (isFramed ? 'bar' : guessSeparator(this.body));
    this.delimiter = SEPARATORS[this.separator];
    const exactCells = comment.text
      .trim()
      .split(this.separator === 'space' ? /\s+/ : this.delimiter);
    this.comment = { cells: exactCells.map(cleanCell), exactCells, line: comment.line };
    this.quotesFirstCell = /^[^\n]*\n"/.test(this.body);
    this.parse((row) => this.head.push(row) < HEAD_ROWS);
  }

  /** The first row near the top that passes a test of its column keys. Titles above it do not. */
  findHeader(test: (keys: string[]) => boolean): Row | undefined {
    return this.head.find((row) => test(row.cells.map(columnKey)));
  }

  /** Visits the rows below a line, such as the header's. */
  forEachRow(afterLine: number, visit: (row: Row) => void): void {
    this.parse((row) => {
      if (row.line > afterLine) visit(row);
      return true;
    });
  }

  error(line: number, problem: string): InputError {
    return new InputError(`${this.name}, line ${line}: ${problem}`);
  }

  /** Goes on while `visit` returns true. */
  private parse(visit: (row: Row) => boolean): void {
    const { body, newline, separator, delimiter } = this;
    const offer = (raw: string[], line: number, oneWay?: boolean) => {
      const cells = raw.map(cleanCell);
      while (cells.at(-1) === '') cells.pop();
      const isCodeFence = cells.length === 1 && cells[0].startsWith('```');
      // Such as the line below the header of a Markdown table, or a row of units that are all dashes.
      const isRule =
        RULE.test(cells.at(-1) ?? '') && cells.every((cell) => !cell || RULE.test(cell));
      return (
        cells.length === 0 ||
        isCodeFence ||
        isRule ||
        visit({ cells, exactCells: raw, line, oneWay })
      );
    };
    if (separator === 'space' || separator === 'colon' || separator === 'arrow') {
      const split = separator === 'space' ? splitAtSpaces : splitAtColon;
      forEachLine(body, newline, (start, end, count) => {
        const [text, line] = [body.slice(start, end), count + this.firstLine - 1];
        if (separator !== 'arrow') return offer(split(text), line);
        return splitAtArrows(text).every(({ cells, oneWay }) => offer(cells, line, oneWay));
      });
      return;
    }
    let [line, lineEnd] = [this.firstLine, body.indexOf(newline)];
    Papa.parse<string[]>(body, {
      delimiter,
      newline,
      comments: '#',
      fastMode: false,
      step: ({ data, errors, meta }, parser) => {
        const at = errors[0]?.index ?? meta.cursor - 1;
        for (; lineEnd >= 0 && lineEnd < at; lineEnd = body.indexOf(newline, lineEnd + 1)) line++;
        if (errors.length > 0) {
          throw this.error(line, 'a quotation mark is not closed, or has text right after it.');
        }
        if (!offer(data, line)) parser.abort();
      },
    });
  }
}

function cleanCell(raw: string): string {
  const cell = visibleText(raw).trim();
  // The parser takes quotes after `, ` for text.
  const inQuotes = raw[0] === ' ' && cell.length > 1 && cell[0] === '"' && cell.endsWith('"');
  return withoutFormulaGuard(inQuotes ? cell.slice(1, -1) : cell);
}

/** Stops when `visit` returns false. */
function forEachLine(
  text: string,
  newline: string,
  visit: (start: number, end: number, line: number) => unknown,
): void {
  for (let start = 0, line = 1; start < text.length; line++) {
    const found = text.indexOf(newline, start);
    const end = found < 0 ? text.length : found;
    if (visit(start, end, line) === false) return;
    start = end + 1;
  }
}
