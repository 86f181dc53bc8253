import type { Lesson } from '../../../engine/lessons/lesson';
import { hrefOf } from '../../workspace/route';
import styles from './lesson.module.css';
import { lessonRoute } from './lessonRoute';

interface DotsProps {
  name: string;
  lesson: Lesson;
  stepIndex: number;
  done: boolean[];
}

export function Dots({ name, lesson, stepIndex, done }: DotsProps) {
  return (
    <div className={styles.dots}>
      {[...lesson.steps.entries()].map(([index, { title }]) => (
        <a
          key={index}
          href={hrefOf(lessonRoute(name, index))}
          title={title}
          aria-current={index === stepIndex ? 'step' : undefined}
          data-done={done[index]}
        >
          <span className="visually-hidden">
            Step {index + 1}: {title}
            {done[index] && ' (done)'}
          </span>
        </a>
      ))}
    </div>
  );
}
