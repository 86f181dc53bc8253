import { withoutIsolates } from '../../engine/isolates';
import type { Report, Table } from './report';

/** A report as lines of text, with an empty line between its parts. */
export function textLines({ sentence, setup, figures, remarks, tables }: Report): string[] {
  const figureRows = figures.flatMap((figure) => {
    const { name, value, detail } = { ...figure, ...figure.inFull };
    return value === null ? [] : [[name, `${value} ${detail}`]];
  });
  const parts = [aligned([...setup, ...figureRows]), remarks, ...tables.map(tableLines)];
  return [sentence, ...parts.flatMap((lines) => (lines.length > 0 ? ['', ...lines] : []))];
}

export function tableLines({ title, columns, rows, footnote }: Table): string[] {
  if (rows.length === 0) return title && footnote ? [title, footnote] : [];
  return [title ?? [], aligned([columns, ...rows]), footnote ?? []].flat();
}

/** Lines with the cells of each column padded to one width. */
export function aligned(rows: string[][]): string[] {
  const cells = rows.map((row) => row.map((cell) => withoutIsolates(cell).replace(/[\n\t]/g, ' ')));
  const widths: number[] = [];
  for (const row of cells) {
    row.forEach((cell, column) => {
      widths[column] = Math.max(widths[column] ?? 0, cell.length);
    });
  }
  return cells.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column]))
      .join('  ')
      .trimEnd(),
  );
}
