import { Redo2, Undo2 } from 'lucide-react';
import { useEffect } from 'react';
import { useStore } from 'zustand';
import { IconButton } from '../../kit/controls';
import { useScenario } from '../scenarioStore';

const { undo, redo } = useScenario.temporal.getState();

/** Where the keys undo typing instead, or where the scenario is out of sight. */
const OWN_UNDO =
  'textarea, [contenteditable], dialog *, input:not([type=radio], [type=checkbox], [type=range])';

function undoByKeys(event: KeyboardEvent): void {
  const key = event.key?.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || event.defaultPrevented) return;
  if (key !== 'z' && !(key === 'y' && event.ctrlKey)) return;
  if (event.target instanceof Element && event.target.matches(OWN_UNDO)) return;
  event.preventDefault();
  if (key === 'y' || event.shiftKey) redo();
  else undo();
}

export function UndoButtons() {
  const canUndo = useStore(useScenario.temporal, ({ pastStates }) => pastStates.length > 0);
  const canRedo = useStore(useScenario.temporal, ({ futureStates }) => futureStates.length > 0);
  useEffect(() => {
    addEventListener('keydown', undoByKeys);
    return () => removeEventListener('keydown', undoByKeys);
  }, []);
  return (
    <>
      <IconButton label="Undo" icon={Undo2} disabled={!canUndo} onClick={() => undo()} />
      <IconButton label="Redo" icon={Redo2} disabled={!canRedo} onClick={() => redo()} />
    </>
  );
}
