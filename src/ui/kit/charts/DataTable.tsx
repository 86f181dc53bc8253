import { counted } from '../../../engine/format';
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

const MOST_ROWS = 300;
const NUMBER = new Intl.NumberFormat('en', {
  maximumSignificantDigits: 4,
  maximumFractionDigits: 0,
  roundingPriority: 'morePrecision',
});

export function DataTable(props: TableData & { label: string }) {
  const { label, columns, rows, formats, shortNames } = props;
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
                {shortNames?.[name] ?? name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {shown.map(({ cells, row }) => (
            <tr key={row}>
              {columns.map((name, column) => {
                const cell = cells[column] ?? '–';
                const format = formats?.get(name) ?? NUMBER.format;
                return (
                  <td key={name} data-numeric={isNumeric[column]}>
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
