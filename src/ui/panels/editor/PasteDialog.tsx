import { type RefObject, useEffect, useRef, useState } from 'react';
import { messageOf } from '../../../engine/errors';
import { merge } from '../../../engine/graph/edits';
import type { CanvasHandle } from '../../kit/canvas/GraphCanvas';
import { Button, Dialog, Note } from '../../kit/controls';
import { hostForPage } from '../network/host';
import { edit, useEditor } from './actions';
import styles from './draw.module.css';

interface PasteDialogProps {
  canvas: RefObject<CanvasHandle | null>;
  onClose(): void;
}

export function PasteDialog({ canvas, onClose }: PasteDialogProps) {
  const [text, setText] = useState('');
  const [error, setError] = useState<string | null>(null);
  const reading = useRef<AbortController>(null);
  const isOneWay = useEditor((editor) => editor.newEdges === 'oneWay');
  useEffect(() => () => reading.current?.abort(), []);

  const add = async () => {
    reading.current?.abort();
    reading.current = new AbortController();
    const { signal } = reading.current;
    const files = [{ name: 'The pasted text', bytes: new TextEncoder().encode(text) }];
    try {
      const input = { files, directed: isOneWay || undefined };
      const { topology } = await hostForPage.readers.run('files.read', null, input, { signal });
      const camera = canvas.current?.stage?.camera;
      if (!camera) return;
      const radius = (0.3 * Math.min(camera.width, camera.height)) / camera.scale;
      edit((drawing) => merge(drawing, topology, { ...camera.centre, radius }));
      onClose();
    } catch (failure) {
      if (!signal.aborted) setError(messageOf(failure));
    }
  };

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
      {error && <Note tone="error">{error}</Note>}
    </Dialog>
  );
}
