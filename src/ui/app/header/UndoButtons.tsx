import { Redo2, Undo2 } from 'lucide-react';
import { useEffect } from 'react';
import { useStore } from 'zustand';
import { IconButton } from '../../kit/controls';
import type { Undoable } from '../../workspace/undo';

/** Where the keys undo typing instead, or where the scenario is out of sight. */
const OWN_UNDO =
  'textarea, [contenteditable], dialog *, input:not([type=radio], [type=checkbox], [type=range])';

function undoByKeys(event: KeyboardEvent, { undo, redo }: Undoable): void {
  const key = event.key?.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || event.defaultPrevented) return;
  if (key !== 'z' && !(key === 'y' && event.ctrlKey)) return;
  if (event.target instanceof Element && event.target.matches(OWN_UNDO)) return;
  event.preventDefault();
  if (key === 'y' || event.shiftKey) redo();
  else undo();
}

export function UndoButtons({ history }: { history: Undoable }) {
  const { canUndo, canRedo } = useStore(history.reach);
  useEffect(() => {
    const listener = (event: KeyboardEvent) => undoByKeys(event, history);
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, [history]);
  return (
    <>
      <IconButton label="Undo" icon={Undo2} disabled={!canUndo} onClick={history.undo} />
      <IconButton label="Redo" icon={Redo2} disabled={!canRedo} onClick={history.redo} />
    </>
  );
}
