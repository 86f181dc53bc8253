import type { ReactNode } from 'react';
import type { Table } from '../../../../report/results/report';
import { Note } from '../../../kit/controls';
import { Fading } from '../../../kit/layout/Section';
import styles from '../questions.module.css';

interface FigureTableProps {
  table: Table;
  isStale: boolean;
  /** A control at the end of a row. */
  action?(row: number, name: string): ReactNode;
}

/** A report's table whose rows each start with a name. */
export function FigureTable({ table, isStale, action }: FigureTableProps) {
  const { title, columns, rows, footnote } = table;
  return (
    <Fading isStale={isStale}>
      {rows.length > 0 && (
        <table aria-label={title} className={styles.table}>
          <thead>
            <tr>
              {columns.map((name) => (
                <th key={name} scope="col">
                  {name}
                </th>
              ))}
              {action && <td />}
            </tr>
          </thead>
          <tbody>
            {rows.map(([name, ...cells], row) => (
              <tr key={name}>
                <th scope="row" title={name}>
                  <bdi>{name}</bdi>
                </th>
                {columns.slice(1).map((column, at) => (
                  <td key={column}>{cells[at]}</td>
                ))}
                {action && <td>{action(row, name)}</td>}
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <Note>{footnote}</Note>
    </Fading>
  );
}
