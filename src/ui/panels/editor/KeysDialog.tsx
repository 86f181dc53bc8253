import { Fragment } from 'react';
import { Dialog, Note } from '../../kit/controls';
import styles from './editor.module.css';

const KEYS = [
  ['Arrows', 'Go from node to node'],
  ['Enter', 'Select the node, or deselect it'],
  ['N', 'Add a node'],
  ['C', 'Connect the selected nodes, in order'],
  ['Shift + arrows', 'Move the selection'],
  ['F2', 'Rename a node, or reach the edge between two'],
  ['Delete', 'Delete the selection'],
  ['Ctrl + A', 'Select every node'],
  ['Escape', 'Deselect'],
  ['Shift + click', 'Add a node to the selection'],
  ['Shift + drag', 'Move or select without leaving Draw'],
];

export function KeysDialog({ onClose }: { onClose(): void }) {
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose}>
      <Note>These work while the network has the focus.</Note>
      <dl className={styles.keys}>
        {KEYS.map(([key, effect]) => (
          <Fragment key={key}>
            <dt>
              <kbd>{key}</kbd>
            </dt>
            <dd>{effect}</dd>
          </Fragment>
        ))}
      </dl>
    </Dialog>
  );
}
