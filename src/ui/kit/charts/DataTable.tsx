import { counted } from '../../../engine/format';
import styles from './chart.module.css';

export interface TableData {
  columns: string[];
  /** Numbers are rounded on the page and whole in a CSV. Null is an empty cell. */
  rows: (string | number | null)[][];
}

const MOST_ROWS = 300;
const NUMBER = new Intl.NumberFormat('en', {
  maximumSignificantDigits: 4,
  maximumFractionDigits: 0,
  roundingPriority: 'morePrecision',
});

export function DataTable({ label, columns, rows }: TableData & { label: string }) {
  const shown = rows.slice(0, MOST_ROWS).map((cells, row) => ({ cells, row }));
  const isNumeric = columns.map((_, column) =>
    shown.some(({ cells }) => typeof cells[column] === 'number'),
  );
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section aria-label={`${label}, as a table`} tabIndex={0} className={styles.table}>
      <table>
        <thead>
          <tr>
            {columns.map((name, column) => (
              <th key={name} scope="col" data-numeric={isNumeric[column]}>
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {shown.map(({ cells, row }) => (
            <tr key={row}>
              {columns.map((name, column) => {
                const cell = cells[column] ?? '–';
                return (
                  <td key={name} data-numeric={isNumeric[column]}>
                    {typeof cell === 'number' ? NUMBER.format(cell) : cell}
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
