import { type ImportReport, reportLines } from '../../../engine/files/report';
import { Disclosure } from '../../kit/controls';
import { type Import, readAgain } from '../../workspace/files/importNetwork';
import styles from './network.module.css';

interface ImportSummaryProps {
  report: ImportReport;
  /** Absent for a catalogue network. */
  imported?: Import;
}

export function ImportSummary({ report, imported }: ImportSummaryProps) {
  return (
    <>
      <Disclosure
        key={imported?.files.map(({ name }) => name).join('/')}
        summary="What was read"
        defaultOpen={Boolean(imported)}
      >
        <ul className={styles.report} aria-label="Import report">
          {reportLines(report).map((line) => (
            <li key={line}>{line}</li>
          ))}
          {imported && imported.files.length > 1 && (
            <li>From {imported.files.map(({ name }) => name).join(' and ')}.</li>
          )}
        </ul>
      </Disclosure>
      {imported && (imported.directed || report.assumedTwoWay) && (
        <label className={styles.check}>
          <input
            type="checkbox"
            checked={imported.directed}
            onChange={({ target }) => readAgain(imported, target.checked)}
          />
          Read as directed
        </label>
      )}
    </>
  );
}
