import { counted, formatShare } from '../../../engine/format';
import styles from './chart.module.css';

export interface TableData {
  columns: string[];
  /** Numbers are rounded on the page and whole in a CSV. Null is an empty cell. */
  rows: (string | number | null)[][];
  /** How the page writes a column's numbers, such as in percent. A CSV keeps them as they are. */
  formats?: Map<string, (value: number) => string>;
  /** Headings for the page, where a column's name would push others out of sight. */
  shortNames?: Record<string, string>;
}

/** `formats` for columns that hold shares. */
export const inPercent = (...columns: string[]) =>
  new Map(columns.map((name) => [name, formatShare]));

const MOST_ROWS = 300;
const NUMBER = new Intl.NumberFormat('en', {
  maximumSignificantDigits: 4,
  maximumFractionDigits: 0,
  roundingPriority: 'morePrecision',
});

export function DataTable(props: TableData & { label: string }) {
  const { label, columns, rows, formats, shortNames } = props;
  const shown = rows.slice(0, MOST_ROWS).map((cells, row) => ({ cells, row }));
  // An empty column stays in the CSV, where scripts may count on its place.
  const filled = columns.flatMap((name, column) => {
    const cells = shown.map(({ cells }) => cells[column] ?? '');
    if (cells.length > 0 && cells.every((cell) => cell === '')) return [];
    return { name, column, isNumeric: cells.some((cell) => typeof cell === 'number') };
  });
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section aria-label={`${label}, as a table`} tabIndex={0} className={styles.table}>
      <table>
        <thead>
          <tr>
            {filled.map(({ name, isNumeric }) => (
              <th key={name} scope="col" data-numeric={isNumeric}>
                {shortNames?.[name] ?? name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {shown.map(({ cells, row }) => (
            <tr key={row}>
              {filled.map(({ name, column, isNumeric }) => {
                const cell = cells[column] ?? '–';
                const format = formats?.get(name) ?? NUMBER.format;
                return (
                  <td key={name} data-numeric={isNumeric}>
                    {typeof cell === 'number' ? format(cell) : cell}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > MOST_ROWS && (
        <p>The CSV has {counted(rows.length - MOST_ROWS, 'more row')}.</p>
      )}
    </section>
  );
}
