import { lazy, Suspense, useState, useSyncExternalStore } from 'react';
import { createPortal } from 'react-dom';
import { showsScenario, useRoute } from '../route';
import { CopyLink } from './CopyLink';
import { ExportMenu } from './ExportMenu';
import { FileMenu } from './FileMenu';
import styles from './keep.module.css';
import { SaveStatus, SaveWarning } from './SaveStatus';
import { UndoButtons } from './UndoButtons';

const MixExportMenu = lazy(() => import('../../panels/mixes/MixExportMenu'));

const narrow = matchMedia('(max-width: 62rem)');

function followWidth(listener: () => void): () => void {
  narrow.addEventListener('change', listener);
  return () => narrow.removeEventListener('change', listener);
}

/** Offers only what applies to the tab. Sweeps and lessons have exports of their own. */
export function KeepControls() {
  const { tab, name } = useRoute();
  const hasScenario = showsScenario(tab);
  const isInLesson = tab === 'learn' && name !== null;
  const iconOnly = useSyncExternalStore(followWidth, () => narrow.matches);
  const [controls, setControls] = useState<HTMLElement | null>(null);
  // The warning takes a row of the header, as it would hide controls if it floated.
  const header = controls?.closest('header');
  return (
    <div ref={setControls} className={styles.controls}>
      {header && createPortal(<SaveWarning />, header)}
      {hasScenario && <SaveStatus />}
      {(hasScenario || isInLesson) && <UndoButtons />}
      <FileMenu iconOnly={iconOnly} canSave={hasScenario || isInLesson} />
      {tab === 'explore' && <ExportMenu iconOnly={iconOnly} />}
      <Suspense>{tab === 'mixes' && <MixExportMenu iconOnly={iconOnly} />}</Suspense>
      <CopyLink iconOnly={iconOnly} />
    </div>
  );
}
