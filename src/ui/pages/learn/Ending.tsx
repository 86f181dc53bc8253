import { FlaskConical } from 'lucide-react';
import { isAboutMixes, type Lesson, type LessonStep } from '../../../engine/lessons/lesson';
import { LIBRARY } from '../../../engine/lessons/library';
import { Button } from '../../kit/controls';
import { openDocument } from '../../workspace/persistence/ownWork';
import { reporting } from '../../workspace/reporting';
import { navigate } from '../../workspace/route';
import { useWorkspace } from '../../workspace/workspace';
import styles from './lesson.module.css';

/** The name of the next lesson of the course, if this one is part of it. */
export function followingLesson(name: string): string | undefined {
  const names = [...LIBRARY.keys()];
  return names.includes(name) ? names[names.indexOf(name) + 1] : undefined;
}

export function Ending({ lesson, step }: { lesson: Lesson; step: LessonStep }) {
  const { now } = useWorkspace();
  const openSandbox = async () => {
    await openDocument({ kind: 'scenario', content: now() });
    if (isAboutMixes(step)) navigate({ tab: 'mixes' }, { replace: true });
  };
  return (
    <>
      <Button icon={FlaskConical} onClick={reporting(openSandbox)}>
        Open in the sandbox, with every control
      </Button>
      {lesson.sources.length > 0 && (
        <section aria-label="Sources" className={styles.sources}>
          <h4>Based on</h4>
          {[...new Set(lesson.sources)].map((source) => (
            <p key={source}>{source}</p>
          ))}
        </section>
      )}
    </>
  );
}
