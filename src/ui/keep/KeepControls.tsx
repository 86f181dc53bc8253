import { useSyncExternalStore } from 'react';
import { CopyLink } from './CopyLink';
import { ExportMenu } from './ExportMenu';
import { FileMenu } from './FileMenu';
import styles from './keep.module.css';
import { SaveStatus } from './SaveStatus';
import { UndoButtons } from './UndoButtons';

const narrow = matchMedia('(max-width: 62rem)');

function followWidth(listener: () => void): () => void {
  narrow.addEventListener('change', listener);
  return () => narrow.removeEventListener('change', listener);
}

export function KeepControls() {
  const iconOnly = useSyncExternalStore(followWidth, () => narrow.matches);
  return (
    <div className={styles.controls}>
      <SaveStatus />
      <UndoButtons />
      <FileMenu iconOnly={iconOnly} />
      <ExportMenu iconOnly={iconOnly} />
      <CopyLink iconOnly={iconOnly} />
    </div>
  );
}
