import { Table2 } from 'lucide-react';
import { type ImportReport, reportLines } from '../../../engine/files/report';
import type { TableSource } from '../../../engine/files/tableReading';
import { Button, Disclosure } from '../../kit/controls';
import { readAgain, reviewTable } from '../../workspace/files/importNetwork';
import type { FilesToRead } from '../../workspace/files/readFiles';
import styles from './network.module.css';

interface ImportSummaryProps {
  /** Absent after an edit or a reload, which leave only the assumptions that were `kept`. */
  report?: ImportReport;
  kept?: string[];
  /** Absent for a catalogue network. */
  imported?: FilesToRead;
  /** Present for a table, after an edit or a reload too. */
  source?: TableSource<File>;
}

export function ImportSummary({ report, kept = [], imported, source }: ImportSummaryProps) {
  const lines = report ? reportLines(report) : kept;
  const directed = imported?.request.directed;
  return (
    <>
      {lines.length > 0 && (
        <Disclosure
          key={imported?.files.map(({ name }) => name).join('/')}
          summary="What was read"
          defaultOpen={Boolean(imported)}
        >
          <ul className={styles.report} aria-label="Import report">
            {lines.map((line) => (
              <li key={line}>{line}</li>
            ))}
            {imported && imported.files.length > 1 && (
              <li>From {imported.files.map(({ name }) => name).join(' and ')}.</li>
            )}
          </ul>
        </Disclosure>
      )}
      {imported && (directed !== undefined || report?.assumedTwoWay) && (
        <label className={styles.check}>
          <input
            type="checkbox"
            checked={directed ?? false}
            onChange={({ target }) => readAgain(imported, { directed: target.checked })}
          />
          Read as directed
        </label>
      )}
      {source && (
        <Button icon={Table2} aria-haspopup="dialog" onClick={() => reviewTable(source)}>
          Check the table
        </Button>
      )}
    </>
  );
}
