import { Check, Ellipsis, TriangleAlert } from 'lucide-react';
import { useStore } from 'zustand';
import { Button } from '../../kit/controls';
import { autosave, ownWorkspace } from '../../workspace/persistence/ownWork';
import { saveScenarioFile } from '../../workspace/persistence/saveFile';
import { reporting } from '../../workspace/reporting';
import styles from './header.module.css';

export function SaveStatus() {
  const { status, fault } = useStore(autosave.state);
  if (status === 'untouched' || fault !== null) return null;
  return (
    <span className={styles.status} title="Your work is kept in this browser">
      {status === 'saved' ? <Check aria-hidden /> : <Ellipsis aria-hidden />}
      <span>{status === 'saved' ? 'Saved' : 'Saving'}</span>
    </span>
  );
}

export function SaveWarning() {
  const fault = useStore(autosave.state, (saving) => saving.fault);
  if (fault === null) return null;
  return (
    <div role="alert" className={styles.warning} title={fault}>
      <TriangleAlert aria-hidden />
      <p>
        <strong>Your work is not being saved.</strong> This browser’s storage is full or turned off.
      </p>
      <Button onClick={reporting(() => saveScenarioFile(ownWorkspace.now()))}>
        Save as a file
      </Button>
      <Button variant="quiet" onClick={() => autosave.save()}>
        Try again
      </Button>
    </div>
  );
}
