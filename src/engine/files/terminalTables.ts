import { InputError } from '../errors';

/** A frame begins within this many lines, below a prompt and its query. */
const LINES_SEARCHED = 20;
const LINE_END = /\r\n?|\n/;
const UPRIGHTS = /[│┃║┆]/g;
/** `+--+--+`, `--+--`, `|--|--|`, or the same in box-drawing characters. */
const RULE = /^(?=.*[-=─-╿]{2})(?=.*[+|┌-╋╒-╰])[-=+|:\s─-╿]+$/;
/** DuckDB and polars put each column's type below its heading. */
const TYPE =
  /^(varchar|str|cat|bool(ean)?|(u?int|[iuf])\d+|double|float|date|timestamp|decimal\(.*\))?$/;
const ELLIPSIS = /^[\s|]*([·…⋮][\s|]*)+$/;
/** `(3 rows)`, in any language. */
const COUNT = /(?<=[\r\n]) *\(\d+ \p{L}+( affected)?\)\s*$/u;

const isRule = (line: string) => line.length < 5000 && RULE.test(line);
const barsIn = (line: string) => line.split('|').length - 1;

/**
 * A table as a database's shell prints it, or as Markdown has it, with only its rows left. Other
 * lines are emptied, so that the rows keep their numbers. `isFramed` says that bars divide them,
 * and `ruledLine` is that of a first row with a rule below it.
 */
export function withoutFrame(
  given: string,
  name: string,
): { text: string; isFramed: boolean; ruledLine?: number } {
  const tail = Math.max(0, given.length - 100);
  const text = given.slice(0, tail) + given.slice(tail).replace(COUNT, '');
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
  const rows = lines.map((line, at) => {
    const refusal = (problem: string) => new InputError(`${name}, line ${at + 1}: ${problem}`);
    // Comments above the table can say that it is directed.
    if (at < header) return line.startsWith('#') ? line : '';
    if (isRule(line) || (at > last && !mayBeRow(line, lines[at - 1]))) return '';
    if (ELLIPSIS.test(line))
      throw refusal('rows were left out here. Export the whole table as CSV.');
    if (barsIn(line) > bars)
      throw refusal('a cell holds a |, which also divides the columns. Export the table as CSV.');
    const isTypes =
      at > header && at <= header + 2 && line.split('|').every((cell) => TYPE.test(cell.trim()));
    return isTypes && isRule(lines[at + 1] ?? '') ? '' : line;
  });
  const isRuled = rows[header + 1] === '' && header < last;
  return { text: rows.join('\n'), isFramed: true, ...(isRuled && { ruledLine: header + 1 }) };
}

/** The top of a box, which has the header below it. */
function isLid(rule: string): boolean {
  return /^\s*[+┌╭╔┏]/.test(rule);
}

/** Markdown lets a row leave out its last cells. A total below a rule is no row. */
function mayBeRow(line: string, above: string): boolean {
  return line.includes('|') && !isRule(above);
}
