import { ArrowLeft, ArrowRight, Eye, LayoutGrid } from 'lucide-react';
import { useEffect, useMemo, useRef, useState } from 'react';
import type { Lesson, LessonStep } from '../../../engine/lessons/lesson';
import { LIBRARY } from '../../../engine/lessons/library';
import { Button, IconButton } from '../../kit/controls';
import { ErrorBoundary } from '../../kit/layout/ErrorBoundary';
import { useOfferedTools } from '../../workspace/pageTools';
import { linkTo } from '../../workspace/persistence/links';
import { hrefOf, navigate } from '../../workspace/route';
import { WorkspaceProvider } from '../../workspace/WorkspaceProvider';
import { ChallengeCard } from './ChallengeCard';
import { Controls } from './Controls';
import { Ending, followingLesson } from './Ending';
import { LessonMenu } from './LessonMenu';
import styles from './lesson.module.css';
import { lessonRoute } from './lessonRoute';
import { type Answer, PredictionCard } from './PredictionCard';
import { Paragraphs } from './Prose';
import { markDone, useDoneSteps } from './progress';
import { StepStage } from './StepStage';
import { workspaceFor } from './staging';
import { useStepKeys } from './useStepKeys';

interface LessonProps {
  name: string;
  lesson: Lesson;
  stepIndex: number;
}

/** Each step starts in a new workspace, so nothing in a lesson can touch the user's own work. */
export function LessonPage({ name, lesson, stepIndex }: LessonProps) {
  const step = lesson.steps[stepIndex];
  const workspace = useMemo(() => workspaceFor(step), [step]);
  const makeLink = LIBRARY.has(name)
    ? undefined
    : () => linkTo({ kind: 'lesson', content: lesson });
  useOfferedTools({ workspace, subject: 'lesson', makeLink });
  return (
    <WorkspaceProvider workspace={workspace}>
      <StepPage {...{ name, lesson, stepIndex }} />
    </WorkspaceProvider>
  );
}

function StepPage({ name, lesson, stepIndex }: LessonProps) {
  const step = lesson.steps[stepIndex];
  const { prediction, challenge } = step;
  // Not stored, so that the next class is asked afresh.
  const [answers, setAnswers] = useState(new Map<LessonStep, Answer>());
  const answer = answers.get(step);
  const isHidden = prediction !== null && answer === undefined;
  const giveAnswer = (given: Answer) => setAnswers(new Map(answers).set(step, given));
  useEffect(() => {
    if (!isHidden && !challenge) markDone(name, stepIndex);
  }, [isHidden, challenge, name, stepIndex]);

  const isLast = stepIndex === lesson.steps.length - 1;
  const following = followingLesson(name);
  const goBack = () => {
    if (stepIndex > 0) navigate(lessonRoute(name, stepIndex - 1));
  };
  const goOn = () => {
    if (isHidden) giveAnswer('skipped');
    else if (!isLast) navigate(lessonRoute(name, stepIndex + 1));
    else navigate(following ? lessonRoute(following) : { tab: 'learn' });
  };
  useStepKeys(goBack, goOn);
  const onward = isLast ? (following ? 'Next lesson' : 'All lessons') : 'Next';

  return (
    <div className={styles.lesson}>
      <header className={styles.header}>
        <a href={hrefOf({ tab: 'learn' })} aria-label="All lessons" title="All lessons">
          <LayoutGrid aria-hidden />
        </a>
        <h2 title={lesson.title}>{lesson.title}</h2>
        <LessonMenu name={name} lesson={lesson} />
      </header>
      <article key={stepIndex} aria-label="This step" className={styles.text}>
        <Title text={step.title} />
        <Paragraphs lines={step.text} />
        {prediction && <PredictionCard {...{ prediction, answer }} onAnswer={giveAnswer} />}
        {!isHidden && <Controls step={step} />}
        {challenge && (
          <ChallengeCard {...{ step, challenge }} onSolved={() => markDone(name, stepIndex)} />
        )}
        {isLast && !isHidden && <Ending lesson={lesson} step={step} />}
      </article>
      <nav aria-label="Steps" className={styles.steps}>
        <IconButton label="Back" icon={ArrowLeft} disabled={stepIndex === 0} onClick={goBack} />
        <Dots {...{ name, lesson, stepIndex }} />
        <Button variant={isHidden ? 'plain' : 'primary'} onClick={goOn}>
          {isHidden ? 'Just show me' : onward}
          {isHidden ? <Eye aria-hidden /> : <ArrowRight aria-hidden />}
        </Button>
      </nav>
      <ErrorBoundary>
        <StepStage {...{ step, stepIndex, isHidden }} />
      </ErrorBoundary>
    </div>
  );
}

/** Takes the focus, so that a screen reader starts on the new step and Tab goes on from there. */
function Title({ text }: { text: string }) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    heading.current?.focus({ preventScroll: true });
    heading.current?.closest('main')?.scrollTo(0, 0);
  }, []);
  return (
    <h3 ref={heading} tabIndex={-1}>
      {text}
    </h3>
  );
}

function Dots({ name, lesson, stepIndex }: LessonProps) {
  const done = useDoneSteps(name, lesson);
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
