import { useState } from 'react';
import { counted } from '../../../engine/format';
import type { Lesson } from '../../../engine/lessons/lesson';
import { checkLesson } from '../../../workers/jobs/lessonCheck';
import { Button, Dialog, Note } from '../../kit/controls';
import { Query, StatusLine, useQuery } from '../../workspace/jobs';
import { useShelf } from '../../workspace/persistence/lessonShelf';
import styles from './cards.module.css';
import { instrumentsOfPage } from './useReadings';

const checkQuery = new Query<Lesson, string[]>(
  (lesson, control) => checkLesson(instrumentsOfPage(control.signal), lesson, control),
  1,
);

export function FaultsDialog({ lesson, onClose }: { lesson: Lesson; onClose(): void }) {
  const job = useQuery(checkQuery, lesson);
  return (
    <Dialog title="This lesson against the engine" onClose={onClose}>
      <div role="status" className={styles.outcome}>
        <StatusLine job={job} doing="Running every step" />
        {job.value?.length === 0 && (
          <p>Every marked number, question and challenge agrees with the engine.</p>
        )}
        {job.value?.map((fault) => (
          <p key={fault}>{fault}</p>
        ))}
      </div>
    </Dialog>
  );
}

/** Checks a lesson, and speaks only of faults. With `onlyIfFresh`, only one that was just opened. */
export function FaultsNote({ lesson, onlyIfFresh }: { lesson: Lesson; onlyIfFresh?: boolean }) {
  const isWanted = useShelf(({ fresh }) => !onlyIfFresh || fresh === lesson);
  const { value: faults } = useQuery(checkQuery, isWanted ? lesson : null);
  const [isListed, setListed] = useState(false);
  if (!faults?.length) return null;
  return (
    <div role="status" aria-label="Faults" className={styles.faults}>
      <Note tone="warning">
        This lesson has {counted(faults.length, 'fault')}. {faults[0]}
      </Note>
      {faults.length > 1 && <Button onClick={() => setListed(true)}>Show all</Button>}
      {isListed && <FaultsDialog lesson={lesson} onClose={() => setListed(false)} />}
    </div>
  );
}
