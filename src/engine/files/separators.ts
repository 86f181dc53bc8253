import { SEPARATORS, type Separator } from './tableReading';

/** In order of preference: a comma is likelier to be part of a value than a tab is. */
const DELIMITERS = ['tab', 'semicolon', 'comma', 'bar'] as const;
const SAMPLE_LENGTH = 20_000;

const ARROW = /(<[-=]{1,9}>?|-{1,9}>|={2,9}>|[→←↔⇄⟶⟷]|(?<=\s)(?:-{1,9}|[–—])(?=\s)|-{2,9})/;
/** `a-b`, as people type an edge. */
const HYPHENATED = /^\s*([\p{L}\d_]+)([-–])([\p{L}\d_]+)\s*$/u;
/** `a: b c`, but not a time or an address with a port. */
const COLON_LINE = /^[^:,;\t|]+:(\s|$)/;
/** A whole cell such as `1,5`. Between spaces it must be the third or later, after the two nodes. */
const DECIMAL_COMMA_CELL = /(?<![^;\t| ])(?=-?\d+,\d+(?:[;\t| ]|$))(?<=[;\t|]|\S +\S+ +)[-\d,]+/gm;

const withoutComment = (line: string) => line.replace(/(^|\s)#.*/s, '');

/** Quotes hold a cell together, and so do the braces in which networkx writes attributes. */
export function splitAtSpaces(line: string): string[] {
  const cells = withoutComment(line).match(/"[^"]*"|\{.*|\S+/g) ?? [];
  return cells.map(unquoted);
}

const unquoted = (cell: string) => cell.trim().replace(/^"(.*)"$/, '$1');

/** `a: b c` or `a: b, c`. */
export function splitAtColon(line: string): string[] {
  const [node, ...rest] = withoutComment(line).split(':');
  return [unquoted(node), ...splitList(rest.join(':'))];
}

/** `b c`, `b, c` or `['b', 'c']`. */
export function splitList(list: string): string[] {
  const bare = list.trim().replace(/^[[({](.*)[\])}]$/, '$1');
  const items = bare.split(/[,;|]/.test(bare) ? /[,;|]/ : /\s+/);
  return items.map((item) => item.trim().replace(/^(['"])(.*)\1$/, '$2')).filter(Boolean);
}

/** The edges of `a -> b`, `a <-> b: 2`, `a -> b -> c` or `a -> b, c`, as source, target and weight. */
export function splitAtArrows(text: string): { cells: string[]; oneWay?: boolean }[] {
  const line = withoutComment(text).trim().replace(/;$/, '');
  const parts = HYPHENATED.exec(line)?.slice(1) ?? line.split(ARROW).map((part) => part.trim());
  if (parts.length === 1) return [{ cells: parts }];
  // In `Node 1 -> Node 2`, the last number is no weight.
  const trailing = /\s/.test(parts[0])
    ? /(?::\s|[,;\t(])\s*(-?\d[\d.,]*)\)?$/
    : /[\s,;(](-?\d[\d.,]*)\)?$/;
  const last = parts[parts.length - 1];
  const weight = /^\d+([,;] ?\d+)+$/.test(last) ? null : trailing.exec(last);
  if (weight)
    parts[parts.length - 1] = last
      .slice(0, weight.index)
      .trim()
      .replace(/[:,;]$/, '');
  return parts.flatMap((arrow, at) => {
    if (at % 2 === 0) return [];
    const [back, forth] = [/[<←]/.test(arrow), /[>→⟶]/.test(arrow)];
    // A plain dash says nothing about direction.
    const oneWay = /^[-–—]+$/.test(arrow) ? undefined : back !== forth;
    return parts[at + 1].split(',').map((other) => {
      const ends = [parts[at - 1], other].map(unquoted);
      return { cells: [...(back && !forth ? ends.reverse() : ends), weight?.[1] ?? ''], oneWay };
    });
  });
}

/** The separator that divides the most lines into one number of cells; spaces if few have any. */
export function guessSeparator(body: string): Separator {
  const lines = body
    .slice(0, SAMPLE_LENGTH)
    .replace(/^#.*| \{('.*)?\}$|"[^"]*"?/gm, (match) => (match[0] === '"' ? 'x' : ''))
    .replace(DECIMAL_COMMA_CELL, '0')
    .split(/[\r\n]+/)
    .filter((line) => /[^\s,;]/.test(line));
  const count = (test: (line: string) => boolean) => lines.filter(test).length;
  const agreement = DELIMITERS.map((name) => {
    const linesByWidth = new Map<number, number>();
    for (const line of lines) {
      const width = line.trim().split(SEPARATORS[name]).length;
      if (width > 1) linesByWidth.set(width, (linesByWidth.get(width) ?? 0) + 1);
    }
    return Math.max(0, ...linesByWidth.values());
  });
  const most = Math.max(...agreement);
  const best = DELIMITERS[agreement.indexOf(most)];

  // A dash may be part of a name, so it counts only where nothing else divides the lines.
  const arrows = count((line) => {
    const [before, arrow, after] = line.split(ARROW);
    if (!arrow) return lines.length > 1 && HYPHENATED.test(line);
    if (/[,;|]|\S\t+\S/.test(before) || !before.trim() || !after.trim()) return false;
    return /[^-–—]/.test(arrow) || !/[,;|\t]/.test(after);
  });
  if (arrows >= Math.max(most, lines.length / 2, 1)) return 'arrow';
  if (count((line) => COLON_LINE.test(line)) > Math.max(most - 1, lines.length / 2)) return 'colon';

  const without = lines.filter((line) => !line.trim().includes(SEPARATORS[best]));
  const spaced = without.filter((line) => /\S\s+\S/.test(line)).length;
  const hasBest = lines.length - without.length;
  const widths = new Set(lines.map((line) => splitAtSpaces(line).length));
  // Tabs on some lines and spaces on others, as in a list typed by hand.
  if (best === 'tab' && spaced > 0 && widths.size === 1) return 'space';
  return hasBest === 0 || (spaced >= hasBest && without.at(-1) === lines.at(-1)) ? 'space' : best;
}
