import Papa from 'papaparse';
import { withoutIsolates } from '../isolates';

/** Text that a spreadsheet would run. Apostrophes before it count, so the guard can be undone. */
const FORMULA = /^'*\s*[=+\-@\t\r]/;

/** Text that looks like a formula gets an apostrophe before it. NaN and null give empty cells. */
export function toCsv(rows: (string | number | boolean | null | undefined)[][]): string {
  const cells = rows.map((row) =>
    row.map((cell) =>
      typeof cell === 'string' ? withoutIsolates(cell) : Number.isNaN(cell) ? null : cell,
    ),
  );
  return `${Papa.unparse(cells, { escapeFormulae: FORMULA, newline: '\n' })}\n`;
}

export function withoutFormulaGuard(cell: string): string {
  return cell[0] === "'" && FORMULA.test(cell) ? cell.slice(1) : cell;
}
