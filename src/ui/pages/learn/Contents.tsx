import { Check, FolderOpen, Shuffle, Trash2, Waypoints } from 'lucide-react';
import { useMemo } from 'react';
import { InputError } from '../../../engine/errors';
import { counted } from '../../../engine/format';
import type { Drawing } from '../../../engine/graph/topology';
import { isAboutMixes, type Lesson } from '../../../engine/lessons/lesson';
import { LIBRARY } from '../../../engine/lessons/library';
import { drawTeaching, TEACHING_NETWORKS } from '../../../engine/networks/teaching';
import type { Network } from '../../../engine/scenario/scenario';
import { Button, IconButton, Note } from '../../kit/controls';
import { Thumbnail } from '../../panels/network/Thumbnail';
import { useFileChooser } from '../../workspace/files/FileDoor';
import { type FileTaker, useOfferedTools } from '../../workspace/pageTools';
import { MARKS_ROUTE, removeOwnLesson, useShelf } from '../../workspace/persistence/lessonShelf';
import { forgetProgress, useDoneSteps, useProgress } from '../../workspace/persistence/progress';
import { reporting } from '../../workspace/reporting';
import { hrefOf } from '../../workspace/route';
import styles from './contents.module.css';
import { lessonRoute } from './lessonRoute';

const MOST_THUMBNAIL_ITEMS = 100;

export function Contents({ isLost }: { isLost: boolean }) {
  const chooseFiles = useFileChooser();
  useOfferedTools({ subject: 'list of lessons' });
  const own = useShelf((shelf) => shelf.lessons);
  const hasProgress = useProgress(({ done }) => done.size > 0);
  return (
    <div className={styles.contents}>
      {isLost && (
        <Note tone="warning">
          There is no such lesson in this browser. Open its file or its full link, or choose one
          below.
        </Note>
      )}
      <header>
        <h2>Who sent it?</h2>
        <p>
          Short lessons on hiding in a network, and on being found. You make a guess, see the
          answer, then play the spy or the designer. No mathematics is assumed.
        </p>
      </header>
      <ol aria-label="Lessons" className={styles.cards}>
        {[...LIBRARY].map(([name, lesson], index) => (
          <li key={name}>
            <Card {...{ name, lesson }} label={`Lesson ${index + 1}`} />
          </li>
        ))}
      </ol>
      {own.size > 0 && (
        <ul aria-label="Your lessons" className={styles.cards}>
          {[...own].map(([name, lesson]) => (
            <li key={name}>
              <Card
                {...{ name, lesson }}
                label={lesson.isStudentCopy ? 'Homework' : 'From a file or link'}
              />
              <IconButton
                label={`Remove ${lesson.title}`}
                icon={Trash2}
                onClick={reporting(() => removeOwnLesson(name))}
              />
            </li>
          ))}
        </ul>
      )}
      <footer>
        <p>
          <strong>Teaching a class?</strong> A lesson is a plain file. Download one from its menu,
          change it, and drop it on this page. Any lesson can be set as homework, such as{' '}
          <a href={hrefOf(lessonRoute('homework'))}>this assignment</a>, and then{' '}
          <a href={hrefOf(MARKS_ROUTE)}>marked</a>.
        </p>
        <Button icon={FolderOpen} onClick={() => chooseFiles(refuseAsLesson)}>
          Open a lesson…
        </Button>
        {hasProgress && (
          <Button variant="quiet" onClick={forgetProgress}>
            Forget my progress
          </Button>
        )}
      </footer>
    </div>
  );
}

function Card({ name, lesson, label }: { name: string; lesson: Lesson; label: string }) {
  const done = useDoneSteps(name, lesson);
  const doneCount = done.filter(Boolean).length;
  const steps = counted(done.length, 'step');
  return (
    <a href={hrefOf(lessonRoute(name))} className={styles.card}>
      <Picture lesson={lesson} />
      <div>
        <small>{label}</small>
        <h3>{lesson.title}</h3>
        <p>{lesson.summary}</p>
      </div>
      <span className={styles.progress} data-finished={doneCount === done.length}>
        <span aria-hidden style={{ backgroundSize: `${(100 * doneCount) / done.length}%` }} />
        {doneCount === done.length ? (
          <>
            <Check aria-hidden /> Done
          </>
        ) : (
          `${doneCount > 0 ? `${doneCount} of ` : ''}${steps}`
        )}
      </span>
    </a>
  );
}

/** The lesson's first network that is small enough to draw. */
function Picture({ lesson: { steps } }: { lesson: Lesson }) {
  const [small] = useMemo(
    () =>
      steps.flatMap((step) => {
        const { network, adversaries } = step.scenario;
        const drawing = isAboutMixes(step) ? undefined : smallDrawingOf(network);
        return drawing ? { drawing, marked: Array.isArray(adversaries) ? adversaries : [] } : [];
      }),
    [steps],
  );
  const Icon = steps.some(isAboutMixes) ? Shuffle : Waypoints;
  return (
    <span className={styles.picture}>
      {small ? <Thumbnail {...small} /> : <Icon aria-hidden />}
    </span>
  );
}

function smallDrawingOf(network: Network): Drawing | undefined {
  if (network.kind === 'custom') {
    const { ids, source } = network.topology;
    return ids.length > 1 && ids.length + source.length <= MOST_THUMBNAIL_ITEMS
      ? network
      : undefined;
  }
  const teaching = TEACHING_NETWORKS.find(
    ({ name }) => network.kind === 'teaching' && name === network.name,
  );
  return teaching && drawTeaching(teaching);
}

/** A lesson opens by itself, as all of anonscope's own files do. */
const refuseAsLesson: FileTaker = ([file]) => {
  throw new InputError(
    `${file.name} is not a lesson. A lesson's file starts {"anonscope": "lesson".`,
  );
};
