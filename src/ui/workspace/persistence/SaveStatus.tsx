import { Check, Ellipsis, TriangleAlert } from 'lucide-react';
import { Button } from '../../kit/controls';
import { retrySaving, useSaving } from './autosave';
import styles from './keep.module.css';
import { reporting } from './report';
import { saveScenarioFile } from './saveFile';

export function SaveStatus() {
  const { status, fault } = useSaving();
  if (status === 'untouched' || fault !== null) return null;
  return (
    <span className={styles.status} title="Your work is kept in this browser">
      {status === 'saved' ? <Check aria-hidden /> : <Ellipsis aria-hidden />}
      <span>{status === 'saved' ? 'Saved' : 'Saving'}</span>
    </span>
  );
}

export function SaveWarning() {
  const fault = useSaving((saving) => saving.fault);
  if (fault === null) return null;
  return (
    <div role="alert" className={styles.warning} title={fault}>
      <TriangleAlert aria-hidden />
      <p>
        <strong>Your work is not being saved.</strong> This browser’s storage is full or turned off.
      </p>
      <Button onClick={reporting(saveScenarioFile)}>Save as a file</Button>
      <Button variant="quiet" onClick={reporting(retrySaving)}>
        Try again
      </Button>
    </div>
  );
}
