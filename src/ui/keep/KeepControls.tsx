import { useState, useSyncExternalStore } from 'react';
import { createPortal } from 'react-dom';
import { CopyLink } from './CopyLink';
import { ExportMenu } from './ExportMenu';
import { FileMenu } from './FileMenu';
import styles from './keep.module.css';
import { SaveStatus, SaveWarning } from './SaveStatus';
import { UndoButtons } from './UndoButtons';

const narrow = matchMedia('(max-width: 62rem)');

function followWidth(listener: () => void): () => void {
  narrow.addEventListener('change', listener);
  return () => narrow.removeEventListener('change', listener);
}

export function KeepControls() {
  const iconOnly = useSyncExternalStore(followWidth, () => narrow.matches);
  const [controls, setControls] = useState<HTMLElement | null>(null);
  // The warning takes a row of the header, as it would hide controls if it floated.
  const header = controls?.closest('header');
  return (
    <div ref={setControls} className={styles.controls}>
      {header && createPortal(<SaveWarning />, header)}
      <SaveStatus />
      <UndoButtons />
      <FileMenu iconOnly={iconOnly} />
      <ExportMenu iconOnly={iconOnly} />
      <CopyLink iconOnly={iconOnly} />
    </div>
  );
}
