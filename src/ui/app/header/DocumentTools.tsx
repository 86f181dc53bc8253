import { useState, useSyncExternalStore } from 'react';
import { createPortal } from 'react-dom';
import { usePageTools } from '../../workspace/pageTools';
import { ownWorkspace } from '../../workspace/persistence/ownWork';
import { CopyLink } from './CopyLink';
import { FileMenu } from './FileMenu';
import styles from './header.module.css';
import { SaveStatus, SaveWarning } from './SaveStatus';
import { UndoButtons } from './UndoButtons';

const narrow = matchMedia('(max-width: 62rem)');

function followWidth(listener: () => void): () => void {
  narrow.addEventListener('change', listener);
  return () => narrow.removeEventListener('change', listener);
}

/** Undo, files, exports and the link, as far as the page that is shown offers them. */
export function DocumentTools() {
  const { workspace, history = workspace, ExportMenu } = usePageTools();
  const iconOnly = useSyncExternalStore(followWidth, () => narrow.matches);
  const [controls, setControls] = useState<HTMLElement | null>(null);
  // The warning takes a row of the header, as it would hide controls if it floated.
  const header = controls?.closest('header');
  return (
    <div ref={setControls} className={styles.controls}>
      {header && createPortal(<SaveWarning />, header)}
      {workspace === ownWorkspace && <SaveStatus />}
      {history && <UndoButtons history={history} />}
      <FileMenu iconOnly={iconOnly} />
      {ExportMenu && <ExportMenu iconOnly={iconOnly} />}
      <CopyLink iconOnly={iconOnly} />
    </div>
  );
}
