import { type RefObject, useState } from 'react';
import { merge } from '../../../engine/graph/edits';
import type { CanvasHandle } from '../../kit/canvas/GraphCanvas';
import { Button, Dialog, Note } from '../../kit/controls';
import { readAsking } from '../../workspace/files/readFiles';
import { useAction } from '../../workspace/jobs';
import { useEdit, useEditor } from './actions';
import styles from './editor.module.css';

interface PasteDialogProps {
  canvas: RefObject<CanvasHandle | null>;
  onClose(): void;
}

export function PasteDialog({ canvas, onClose }: PasteDialogProps) {
  const [text, setText] = useState('');
  const edit = useEdit();
  const reading = useAction();
  const isOneWay = useEditor((editor) => editor.newEdges === 'oneWay');

  const add = () =>
    reading.start(async ({ signal }) => {
      const files = [new File([text], 'The pasted text')];
      const { topology } = await readAsking({ files, request: { directed: isOneWay } }, { signal });
      const camera = canvas.current?.stage?.camera;
      if (!camera) return;
      const radius = (0.3 * Math.min(camera.width, camera.height)) / camera.scale;
      edit((drawing) => merge(drawing, topology, { ...camera.centre, radius }));
      onClose();
    });

  return (
    <Dialog
      title="Paste an edge list"
      onClose={onClose}
      actions={
        <Button variant="primary" disabled={text.trim() === ''} onClick={add}>
          Add to the drawing
        </Button>
      }
    >
      <Note>
        One {isOneWay ? 'one-way' : 'two-way'} edge a line: two names, then a weight if you like. A
        name that is already in the drawing means that node.
      </Note>
      <textarea
        aria-label="Edge list"
        className={styles.edgeList}
        rows={8}
        spellCheck={false}
        placeholder={'alice, bob\nbob, carol'}
        value={text}
        onChange={(event) => setText(event.target.value)}
      />
      {reading.message && <Note tone="error">{reading.message}</Note>}
    </Dialog>
  );
}
