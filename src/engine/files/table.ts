import Papa from 'papaparse';
import { InputError } from '../errors';
import { formatCount } from '../format';
import { withoutFormulaGuard } from './csvWriter';

export interface Row {
  /** Trimmed, and without empty cells at the end. */
  cells: string[];
  /** With their spaces. */
  exactCells: string[];
  line: number;
}

const MAX_LINES = 5_000_000;
const MAX_LINE_LENGTH = 1_000_000;
const HEAD_ROWS = 50;
const DELIMITERS = ['\t', ';', ',', '|'];
const PREAMBLE_LINE = /^\s*([#%]|\/\/|```|"?sep=.?"?\s*$|$)/;

/** A header in lower case, without spaces or punctuation: `Fee base (msat)` is `feebasemsat`. */
export function columnKey(header: string): string {
  return header.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

/**
 * Text in columns, divided by tabs, semicolons, commas, bars or spaces. Empty rows and lines that
 * start with # are passed over.
 */
export class Table {
  readonly delimiter: string;
  /** The first rows, in which to look for a header. */
  readonly head: Row[] = [];
  /** The last comment above the first row, as cells: some tools write the header there. */
  readonly commentCells: string[] = [];
  readonly commentCount: number;
  private readonly body: string;
  private readonly firstLine: number;
  private readonly newline: '\n' | '\r';

  constructor(
    text: string,
    readonly name: string,
  ) {
    this.newline = text.includes('\n') ? '\n' : '\r';
    let [bodyStart, firstLine, comments, lastComment] = [0, 1, 0, ''];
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
      if (text[start] === '#') lastComment = text.slice(start + 1, end);
    });
    this.body = text.slice(bodyStart);
    this.firstLine = firstLine;
    this.commentCount = comments;
    this.delimiter = guessDelimiter(this.body);
    this.commentCells = lastComment.trim().split(this.delimiter === ' ' ? /\s+/ : this.delimiter);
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
    const { body, newline, delimiter } = this;
    const offer = (raw: string[], line: number) => {
      const cells = raw.map(cleanCell);
      while (cells.at(-1) === '') cells.pop();
      const isCodeFence = cells.length === 1 && cells[0].startsWith('```');
      return cells.length === 0 || isCodeFence || visit({ cells, exactCells: raw, line });
    };
    if (delimiter === ' ') {
      forEachLine(body, newline, (start, end, line) =>
        offer(splitAtSpaces(body.slice(start, end)), line + this.firstLine - 1),
      );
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
  const cell = raw.trim();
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

/** Quotes hold a cell together, and so do the braces in which networkx writes attributes. */
function splitAtSpaces(line: string): string[] {
  const cells = line.replace(/(^|\s)#.*/s, '').match(/"[^"]*"|\{.*|\S+/g) ?? [];
  return cells.map((cell) => cell.replace(/^"(.*)"$/, '$1'));
}

/** The delimiter that divides the most lines into one number of cells; spaces if few have any. */
function guessDelimiter(body: string): string {
  const lines = body
    .slice(0, 20_000)
    .replace(/^#.*| \{('.*)?\}$|"[^"]*"?/gm, (match) => (match[0] === '"' ? 'x' : ''))
    .split(/[\r\n]+/)
    .filter((line) => /[^\s,;]/.test(line));
  const agreement = DELIMITERS.map((delimiter) => {
    const linesByWidth = new Map<number, number>();
    for (const line of lines) {
      const width = line.trim().split(delimiter).length;
      if (width > 1) linesByWidth.set(width, (linesByWidth.get(width) ?? 0) + 1);
    }
    return Math.max(0, ...linesByWidth.values());
  });
  const best = DELIMITERS[agreement.indexOf(Math.max(...agreement))];
  const without = lines.filter((line) => !line.trim().includes(best));
  const spaced = without.filter((line) => /\S\s+\S/.test(line)).length;
  const hasBest = lines.length - without.length;
  const widths = new Set(lines.map((line) => splitAtSpaces(line).length));
  // Tabs on some lines and spaces on others, as in a list typed by hand.
  if (best === '\t' && spaced > 0 && widths.size === 1) return ' ';
  return hasBest === 0 || (spaced >= hasBest && without.at(-1) === lines.at(-1)) ? ' ' : best;
}
