import { useState } from 'react';
import { reportLines } from '../../../engine/files/report';
import type { TableReading, TableRequest } from '../../../engine/files/tableReading';
import type { JobControl } from '../../../workers/job';
import { Button, Dialog, Note } from '../../kit/controls';
import { hostForPage } from '../host';
import { Query, useQuery } from '../jobs';
import styles from './preview.module.css';
import { type FilesToRead, inputOf, type TableQuestion } from './readFiles';
import { columnsOf, TableChoices } from './TableChoices';

const previewQuery = new Query(async (given: FilesToRead, { signal }: JobControl) =>
  hostForPage.readers.run('files.preview', null, await inputOf(given), { signal, interrupt: true }),
);

/** A table's first rows as they are read, with the choices that change that and what comes of them. */
export function TablePreview({ question }: { question: TableQuestion }) {
  const { files, answer } = question;
  const [request, setRequest] = useState<TableRequest>({ ...question.request, confirmed: true });
  const { shown, isStale, message } = useQuery(previewQuery, { files, request });
  const outcome = shown?.value;
  const table = outcome?.table ?? question.table;
  const report = outcome && 'report' in outcome ? outcome.report : null;
  const fault = message ?? (outcome && 'message' in outcome ? outcome.message : null);
  const actions = (
    <>
      <Button onClick={() => answer(null)}>Cancel</Button>
      <Button variant="primary" disabled={isStale || !report} onClick={() => answer(request)}>
        Read it this way
      </Button>
    </>
  );
  return (
    <Dialog
      wide
      title="How should this table be read?"
      onClose={() => answer(null)}
      actions={actions}
    >
      {question.table.doubts.map((doubt) => (
        <Note key={doubt.question} tone="warning">
          {doubt.question}
        </Note>
      ))}
      <FirstRows table={table} name={files.map(({ name }) => name).join(' and ')} />
      <TableChoices
        table={table}
        doubted={question.table.doubts.map(({ about }) => about)}
        onChange={(change) => setRequest({ ...request, ...change })}
      />
      <div role="status" className={styles.outcome} aria-busy={isStale && !fault}>
        {fault ? <Note tone="error">{fault}</Note> : report ? reportLines(report)[0] : 'Reading…'}
      </div>
    </Dialog>
  );
}

function FirstRows({ table, name }: { table: TableReading; name: string }) {
  const { rows, headerRow, firstRow, headings, layout } = table;
  const columns = columnsOf(table);
  const roleOf = (column: number) => {
    if (layout === 'adjacency') return column === 0 ? 'Node' : 'Neighbour';
    if (layout === 'matrix') return '';
    return (
      { [table.source]: 'Source', [table.target]: 'Target', [table.weight]: 'Weight' }[column] ?? ''
    );
  };
  const kindOf = (line: number) =>
    line === headerRow ? 'header' : line < firstRow ? 'skipped' : 'data';
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section className={styles.rows} aria-label={`First rows of ${name}`} tabIndex={0}>
      <table>
        <thead>
          <tr>
            <th scope="col">Line</th>
            {columns.map((column) => (
              <th key={column} scope="col" data-used={roleOf(column) !== ''}>
                {roleOf(column) || column + 1}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ line, cells }, place) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: one line of arrows may give several rows
            <tr key={place} data-kind={kindOf(line)}>
              <th scope="row">{line}</th>
              {columns.map((column) => (
                <td key={column}>
                  {(line === headerRow && headings.length > 0 ? headings : cells)[column]}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
