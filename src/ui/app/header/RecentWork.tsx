import { Pencil, Trash2 } from 'lucide-react';
import { useRef, useState } from 'react';
import { useStore } from 'zustand';
import { InputError } from '../../../engine/errors';
import type { ListedWork } from '../../../workers/tasks/storage';
import { Badge, Button, Dialog, IconButton, Input, Note } from '../../kit/controls';
import { MiniaturePicture } from '../../panels/network/Thumbnail';
import { Query, useAction, useQuery } from '../../workspace/jobs';
import { isShown } from '../../workspace/persistence/claim';
import { autosave, ownWorkspace, showWork } from '../../workspace/persistence/ownWork';
import { storagePool } from '../../workspace/persistence/storagePool';
import styles from './header.module.css';

interface Entry extends ListedWork {
  isElsewhere: boolean;
}

const WHEN = new Intl.DateTimeFormat('en', { dateStyle: 'medium', timeStyle: 'short' });

/** `changes` counts the deletions and renamings, after each of which the list is read again. */
const entriesQuery = new Query<{ changes: number }, Entry[]>(async () => {
  await autosave.save();
  const listed = await storagePool.run('storage.listWork', null, null);
  return Promise.all(
    listed.map(async (work) => ({ ...work, isElsewhere: await isElsewhere(work.id) })),
  );
});

async function isElsewhere(id: string): Promise<boolean> {
  return !autosave.holds(id) && isShown(id);
}

async function remove(id: string): Promise<void> {
  if (await isElsewhere(id)) {
    throw new InputError('That work is open in another tab. Close it first.');
  }
  autosave.release(id);
  await storagePool.run('storage.deleteWork', null, id);
}

export function RecentWork({ onClose }: { onClose(): void }) {
  const [changes, setChanges] = useState(0);
  const { shown, message } = useQuery(entriesQuery, { changes });
  const action = useAction();
  const change = (work: () => Promise<void>) =>
    action.start(work).then(() => setChanges((count) => count + 1));
  const reopen = (id: string) =>
    action.start(async () => {
      await showWork(await autosave.load(id));
      onClose();
    });
  const rename = (id: string, name: string) =>
    storagePool.run('storage.relabelWork', null, { id, ownName: name.trim() || undefined });
  const fault = action.message ?? message;
  return (
    <Dialog title="Recent work" onClose={onClose}>
      {fault && <Note tone="error">{fault}</Note>}
      {shown?.value.length === 0 && (
        <p>Nothing yet. Your work appears here as soon as you change it.</p>
      )}
      <ul className={styles.recent}>
        {shown?.value.map((entry) => (
          <Row
            key={entry.id}
            entry={entry}
            onOpen={() => reopen(entry.id)}
            onRename={(name) => change(() => rename(entry.id, name))}
            onDelete={() => change(() => remove(entry.id))}
          />
        ))}
      </ul>
      <Note>Kept in this browser only. Save a scenario file for anything that must last.</Note>
    </Dialog>
  );
}

interface RowProps {
  entry: Entry;
  onOpen(): void;
  onRename(name: string): void;
  onDelete(): void;
}

function Row({ entry: { id, summary, isElsewhere }, onOpen, onRename, onDelete }: RowProps) {
  const [asking, ask] = useState<'name' | 'delete' | null>(null);
  const renameButton = useRef<HTMLButtonElement>(null);
  const isHere = useStore(ownWorkspace.state, (work) => work.id === id);
  const name = summary?.ownName ?? summary?.name ?? 'Unreadable work';
  const details = summary
    ? [summary.size, summary.scheme, summary.trace, WHEN.format(summary.savedAtMs)]
    : ['Damaged, or from a newer version'];
  return (
    <li>
      <span className={styles.picture}>
        {summary?.miniature && <MiniaturePicture {...summary.miniature} />}
      </span>
      {asking === 'name' ? (
        <Input
          aria-label="Name"
          defaultValue={name}
          autoFocus
          onFocus={({ target }) => target.select()}
          onChange={({ target }) => onRename(target.value)}
          onBlur={() => ask(null)}
          onKeyDown={(event) => {
            if (event.key !== 'Enter') return;
            event.preventDefault();
            renameButton.current?.focus();
          }}
        />
      ) : (
        <button type="button" className={styles.work} disabled={isHere} onClick={onOpen}>
          <strong>{name}</strong>
          <small>{details.filter(Boolean).join(' · ')}</small>
        </button>
      )}
      {isHere && <Badge tone="accent">Open here</Badge>}
      {isElsewhere && <Badge>Open in another tab</Badge>}
      {summary && asking !== 'delete' && (
        <IconButton
          ref={renameButton}
          label={`Rename ${name}`}
          icon={Pencil}
          onClick={() => ask('name')}
        />
      )}
      {!isHere && !isElsewhere && asking !== 'delete' && (
        <IconButton label={`Delete ${name}`} icon={Trash2} onClick={() => ask('delete')} />
      )}
      {asking === 'delete' && (
        <>
          <Button onClick={onDelete}>Delete for good</Button>
          <Button variant="quiet" autoFocus onClick={() => ask(null)}>
            Keep
          </Button>
        </>
      )}
    </li>
  );
}
