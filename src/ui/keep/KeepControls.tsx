import { useSyncExternalStore } from 'react';
import { CopyLink } from './CopyLink';
import { ExportMenu } from './ExportMenu';
import { FileMenu } from './FileMenu';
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
    <>
      <SaveStatus />
      <UndoButtons />
      <FileMenu iconOnly={iconOnly} />
      <ExportMenu iconOnly={iconOnly} />
      <CopyLink iconOnly={iconOnly} />
    </>
  );
}
