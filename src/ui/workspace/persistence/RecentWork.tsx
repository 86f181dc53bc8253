import { Trash2 } from 'lucide-react';
import { useEffect, useState } from 'react';
import { InputError, messageOf } from '../../../engine/errors';
import type { ListedWork } from '../../../workers/tasks/storage';
import { Badge, Button, Dialog, IconButton, Note } from '../../kit/controls';
import { useScenario } from '../scenarioStore';
import { currentWorkId, newWork, switchWork, useSaving } from './autosave';
import { isClaimed } from './claim';
import styles from './keep.module.css';
import { keeper } from './keeper';
import { loadWork } from './loadWork';

interface Entry extends ListedWork {
  isOpen: boolean;
}

const WHEN = new Intl.DateTimeFormat('en', { dateStyle: 'medium', timeStyle: 'short' });

async function listEntries(): Promise<Entry[]> {
  const listed = await keeper.run('storage.listWork', null, null);
  return Promise.all(listed.map(async (work) => ({ ...work, isOpen: await isClaimed(work.id) })));
}

async function reopen(id: string): Promise<void> {
  const { work, scenario } = await loadWork(id);
  if (useSaving.getState().fault === null) {
    await switchWork(work, scenario);
    // Undoing past this point would write the previous document over this one.
    useScenario.temporal.getState().clear();
  } else {
    // The present work exists only in the undo history, so that stays and a copy is opened.
    (await work.claimed)?.();
    await switchWork(newWork(), scenario);
  }
}

async function remove(id: string): Promise<void> {
  if (await isClaimed(id))
    throw new InputError('That work is open in another tab. Close it first.');
  await keeper.run('storage.deleteWork', null, id);
}

export function RecentWork({ onClose }: { onClose(): void }) {
  const [entries, setEntries] = useState<Entry[] | null>(null);
  const [fault, setFault] = useState<string | null>(null);
  const showFault = (error: unknown) => setFault(messageOf(error));
  useEffect(() => {
    listEntries().then(setEntries, (error) => setFault(messageOf(error)));
  }, []);
  return (
    <Dialog title="Recent work" onClose={onClose}>
      {fault !== null && <Note tone="error">{fault}</Note>}
      {entries?.length === 0 && (
        <p>Nothing yet. Your work appears here as soon as you change it.</p>
      )}
      <ul className={styles.recent}>
        {entries?.map((entry) => (
          <Row
            key={entry.id}
            entry={entry}
            onOpen={() => reopen(entry.id).then(onClose, showFault)}
            onDelete={() => remove(entry.id).then(listEntries).then(setEntries, showFault)}
          />
        ))}
      </ul>
      <Note>Kept in this browser only. Save a scenario file for anything that must last.</Note>
    </Dialog>
  );
}

function Row({ entry, onOpen, onDelete }: { entry: Entry; onOpen(): void; onDelete(): void }) {
  const [isAsking, setAsking] = useState(false);
  const { id, summary, isOpen } = entry;
  const isHere = id === currentWorkId();
  const name = summary?.name ?? 'Unreadable work';
  return (
    <li>
      <button type="button" className={styles.work} disabled={isHere} onClick={onOpen}>
        <strong>{name}</strong>
        <small>
          {summary
            ? `${summary.scheme} · ${WHEN.format(summary.savedAtMs)}`
            : 'Damaged, or from a newer version'}
        </small>
      </button>
      {isHere && <Badge tone="accent">Open here</Badge>}
      {!isHere && isOpen && <Badge>Open in another tab</Badge>}
      {!isHere && !isOpen && !isAsking && (
        <IconButton label={`Delete ${name}`} icon={Trash2} onClick={() => setAsking(true)} />
      )}
      {isAsking && (
        <>
          <Button onClick={onDelete}>Delete for good</Button>
          <Button variant="quiet" autoFocus onClick={() => setAsking(false)}>
            Keep
          </Button>
        </>
      )}
    </li>
  );
}
