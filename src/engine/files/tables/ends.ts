import type { Row, Table } from '../table';
import { quoted } from '../text';
import { valuesIn } from './cells';

/** As R, pandas, Excel and databases write a missing value. Nan and None may well be names. */
export const MISSING = /^(NA|<NA>|#?N\/A|NaN|nan|NULL|\\N)$/;
/** As a spreadsheet saves a long number. */
const ROUNDED = /^\d[.,]\d{1,5}E\+[1-9]\d$/;

/** Turns the cells of an edge's ends into ids, without what the tool that saved them has added. */
export function endReader(table: Table, body: Row[], source: number, target: number) {
  for (const { cells, line } of body) {
    const rounded = [cells[source], cells[target]].find((cell) => ROUNDED.test(cell));
    if (!rounded) continue;
    throw table.error(
      line,
      `a spreadsheet has rounded the id ${quoted(rounded)}, so different nodes could be taken for one. Import that column into it as text.`,
    );
  }
  const columns = [valuesIn(body, source), valuesIn(body, target)];
  const allAre = (form: RegExp) => (values: string[]) =>
    values.length > 0 && values.every((value) => form.test(value));
  // pandas writes a column of whole numbers as decimals once one of them is missing.
  const hasFloats = columns.some(allAre(/^\d+\.0$/)) && columns.some(allAre(/^\d+$/));
  // Among codes such as DE and EU, NA is Namibia or North America.
  const hasCodes = allAre(/^[A-Z]{2,4}$/)(columns.flat());
  return {
    assumptions: hasFloats ? ['Took ids such as 1.0 and 1 for the same node.'] : [],
    /** Null where the cell says that there is no such end. */
    idOf(cell: string | undefined): string | null | undefined {
      if (cell === undefined) return cell;
      if (cell.length <= 4 && MISSING.test(cell) && !(hasCodes && cell === 'NA')) return null;
      return hasFloats ? cell.replace(/^(\d+)\.0$/, '$1') : cell;
    },
  };
}
