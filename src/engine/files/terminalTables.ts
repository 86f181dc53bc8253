import { InputError } from '../errors';
import { lineAt } from './text';

export const SECOND_TABLE =
  'this looks like the header of a second table. Save the edges and the nodes in a file each, and open them together.';

/** A frame begins within this many lines, below a query or a page's text. */
const LINES_SEARCHED = 200;
const LINE_END = /\r\n?|\n/;
const UPRIGHTS = /[│┃║┆]/g;
/** `+--+--+`, `--+--`, `|--|--|`, or the same in box-drawing characters. */
const RULE = /^(?=.*[-=─-╿]{2})(?=.*[+|┌-╋╒-╰])[-=+|:\s─-╿]+$/;
/** The rule below the headings of a drawn box. DuckDB and polars put each column's type above it. */
const DRAWN_DIVIDER = /^\s*[├╞]/;
const UNDERLINES = /^ *-{2,}( +-{2,})+ *$/;
const ELLIPSIS = /^[\s|]*([·…⋮][\s|]*)+$/;
/** A prompt of SQLite, MySQL, Oracle or psql. An arrow, as in `a=> b`, is none. */
const PROMPT = /^ *((sqlite|mysql|SQL|MariaDB \[\S*\])>|\w+=#|\w+=>(?= *(select\b|$))).*/gim;
/** `(3 rows)` in any language, `3 rows selected.` and psql's `Time: 0.4 ms`. */
const FOOTER = /^ *(\(\d+ \p{L}+( affected)?\)|\d+ rows selected\.|Time: [\d.,]+ ms) *$/gmu;
/** The types of R's tibble, such as `<chr>`. */
const TIBBLE_TYPES = /^( +<\w+>)+ *$/gm;
/** How Spark, pandas and R say that they printed only some rows. */
const CUT_SHORT =
  /^(only showing top \d+ rows?|\.{2,3}( +\.{2,3})+|# \S+ (with )?[\d,]+ more rows?| \[ reached .*max\.print)/m;
const LEFT_OUT = 'rows were left out here. Export the whole table as CSV.';
/** A whole cell in Markdown's code, bold or italics. Underscores may be part of a name. */
const MARKED_UP = /(?<=^|\|)(\s*)(`|\*{1,3})([^|`*]+)\2(?=\s*(\||$))/g;
/** What sets a colour or clears the line's rest, as `grep --color` and `script` leave in a file. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: the codes start with Escape
const COLOUR_CODES = /\x1b(\[[\d;:]*[mK]|\(B)/g;
/** How much of a text's two ends is searched for what a terminal prints around a table. */
const MARGIN = 2000;

const isRule = (line = '') => line.length < 5000 && RULE.test(line);
const barsIn = (line: string) => line.split('|').length - 1;
const squeezed = (line: string) => line.replace(/\s/g, '');

/**
 * A table as a database's shell prints it, or as Markdown has it, with only its rows left. Other
 * lines are emptied, so that the rows keep their numbers. `isFramed` says that bars divide them,
 * and `ruledLine` is that of a first row with a rule below it.
 */
export function withoutFrame(
  given: string,
  name: string,
): { text: string; isFramed: boolean; ruledLine?: number } {
  const refusal = (line: number, problem: string) =>
    new InputError(`${name}, line ${line}: ${problem}`);
  const text = withBarsBetweenColumns(withoutPrompts(withoutColours(given)));
  const cut = CUT_SHORT.exec(text.slice(0, 100_000));
  if (cut) throw refusal(lineAt(text, cut.index), LEFT_OUT);
  const top = text.slice(0, 100_000).replace(UPRIGHTS, '|').split(LINE_END, LINES_SEARCHED);
  const rule = top.findIndex(isRule);
  const header = top[rule - 1]?.includes('|') && !isLid(top[rule]) ? rule - 1 : rule + 1;
  if (rule < 0 || !top[header]?.includes('|')) return { text, isFramed: false };

  const lines = text.replace(UPRIGHTS, '|').split(LINE_END);
  const bars = barsIn(lines[header]);
  // A rule that has rows above it is no frame, and they are no title.
  if (header > 0 && barsIn(lines[header - 1]) === bars && !isRule(lines[header - 1]))
    return { text, isFramed: false };
  const last = lines.findLastIndex((line) => barsIn(line) >= bars);
  const divider = lines.slice(header, header + 4).findIndex((line) => DRAWN_DIVIDER.test(line));
  const isMarkdown = header < rule && top[rule].includes('|');
  const rows = lines.map((line, at) => {
    // Comments above the table can say that it is directed.
    if (at < header) return line.startsWith('#') ? line : '';
    if (isRule(line) || (at > header && at < header + divider)) return '';
    if (at > header && isHeading(lines, at) && squeezed(line) !== squeezed(lines[header]))
      throw refusal(at + 1, SECOND_TABLE);
    if (at > last && !mayBeRow(line, lines[at - 1])) return '';
    if (ELLIPSIS.test(line)) throw refusal(at + 1, LEFT_OUT);
    if (divider > 0 && /… *\|/.test(line))
      throw refusal(at + 1, 'a cell was cut short with …. Export the table as CSV.');
    if (barsIn(line) > bars)
      throw refusal(
        at + 1,
        'a cell holds a |, which also divides the columns. Export the table as CSV.',
      );
    return isMarkdown ? line.replace(MARKED_UP, '$1$3') : line;
  });
  const isRuled = rows[header + 1] === '' && header < last;
  return { text: rows.join('\n'), isFramed: true, ...(isRuled && { ruledLine: header + 1 }) };
}

export const withoutColours = (text: string) => text.replace(COLOUR_CODES, '');

function withoutPrompts(text: string): string {
  const tail = Math.max(0, text.length - MARGIN);
  const ended = text.slice(0, tail) + text.slice(tail).replace(PROMPT, '').replace(FOOTER, '');
  return ended.slice(0, MARGIN).replace(PROMPT, '').replace(TIBBLE_TYPES, '') + ended.slice(MARGIN);
}

/** Where a run of dashes underlines each heading, as in SQLite's columns, a cell may hold spaces. */
function withBarsBetweenColumns(text: string): string {
  const rule = text
    .slice(0, MARGIN)
    .split(LINE_END)
    .findIndex((line) => UNDERLINES.test(line));
  if (rule < 1) return text;
  const lines = text.split(LINE_END);
  const starts = [...lines[rule].matchAll(/-+/g)].map(({ index }) => index);
  const body = lines.slice(rule - 1);
  if (body.every((line) => line.trim().split(/\s+/).length <= starts.length)) return text;
  const rows = body.map((line) => (line.trim() ? cellsAt(starts, line)?.join('|') : ''));
  return rows.includes(undefined) ? text : [...lines.slice(0, rule - 1), ...rows].join('\n');
}

/** Null where the line does not keep to the columns. */
function cellsAt(starts: number[], line: string): string[] | null {
  // Wide characters shift the columns, but leave the gaps.
  const betweenGaps = line.trim().split(/ {2,}/);
  if (betweenGaps.length === starts.length) return betweenGaps;
  const fits = starts.every((start) => (line[start - 1] ?? ' ') === ' ');
  return fits ? starts.map((start, at) => line.slice(start, starts[at + 1])) : null;
}

/** A row with a rule below it and, but for the top of a box, a gap above it. */
function isHeading(lines: string[], at: number): boolean {
  const above = lines[isRule(lines[at - 1]) ? at - 2 : at - 1];
  return lines[at].includes('|') && isRule(lines[at + 1]) && !above.includes('|');
}

/** The top of a box, which has the header below it. */
function isLid(rule: string): boolean {
  return /^\s*[+┌╭╔┏]/.test(rule);
}

/** Markdown lets a row leave out its last cells. A total below a rule is no row. */
function mayBeRow(line: string, above: string): boolean {
  return line.includes('|') && !isRule(above);
}
