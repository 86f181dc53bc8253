import { ArrowLeft, ArrowRight, Eye, LayoutGrid } from 'lucide-react';
import { useEffect, useLayoutEffect, useRef, useState } from 'react';
import type { Lesson, LessonStep } from '../../../engine/lessons/lesson';
import { Button, IconButton } from '../../kit/controls';
import { ErrorBoundary } from '../../kit/layout/ErrorBoundary';
import { setWorkAside, takeWorkBack } from '../../workspace/persistence/aside';
import { addressOf } from './address';
import { ChallengeCard } from './ChallengeCard';
import { Controls } from './Controls';
import { Ending, followingLesson } from './Ending';
import { LessonMenu } from './LessonMenu';
import styles from './lesson.module.css';
import { type Answer, PredictionCard } from './PredictionCard';
import { Paragraphs } from './Prose';
import { markDone, useDoneSteps } from './progress';
import { StepStage } from './StepStage';
import { enterStep } from './staging';
import { useStepKeys } from './useStepKeys';

interface LessonProps {
  name: string;
  lesson: Lesson;
  stepIndex: number;
}

export function LessonPage({ name, lesson, stepIndex }: LessonProps) {
  useLayoutEffect(() => {
    setWorkAside();
    return takeWorkBack;
  }, []);
  // A step is drawn only once the stores hold its scenario, so nothing of the last one shows.
  const [entered, setEntered] = useState<LessonProps | null>(null);
  useLayoutEffect(() => {
    setEntered({ name, lesson, stepIndex });
    return enterStep(lesson.steps[stepIndex]);
  }, [name, lesson, stepIndex]);
  return entered && <EnteredStep {...entered} />;
}

function EnteredStep({ name, lesson, stepIndex }: LessonProps) {
  const step = lesson.steps[stepIndex];
  const { prediction, challenge } = step;
  // Not stored, so that the next class is asked afresh.
  const [answers, setAnswers] = useState(new Map<LessonStep, Answer>());
  const answer = answers.get(step);
  const isVeiled = prediction !== null && answer === undefined;
  const giveAnswer = (given: Answer) => setAnswers(new Map(answers).set(step, given));
  useEffect(() => {
    if (!isVeiled && !challenge) markDone(name, stepIndex);
  }, [isVeiled, challenge, name, stepIndex]);

  const isLast = stepIndex === lesson.steps.length - 1;
  const following = followingLesson(name);
  const goBack = () => {
    if (stepIndex > 0) location.hash = addressOf(name, stepIndex - 1);
  };
  const goOn = () => {
    if (isVeiled) giveAnswer('skipped');
    else if (!isLast) location.hash = addressOf(name, stepIndex + 1);
    else location.hash = following ? addressOf(following) : '#/learn';
  };
  useStepKeys(goBack, goOn);
  const onward = isLast ? (following ? 'Next lesson' : 'All lessons') : 'Next';

  return (
    <div className={styles.lesson}>
      <header className={styles.header}>
        <a href="#/learn" aria-label="All lessons" title="All lessons">
          <LayoutGrid aria-hidden />
        </a>
        <h2 title={lesson.title}>{lesson.title}</h2>
        <LessonMenu name={name} lesson={lesson} />
      </header>
      <article key={stepIndex} aria-label="This step" className={styles.text}>
        <Title text={step.title} />
        <Paragraphs lines={step.text} />
        {prediction && <PredictionCard {...{ prediction, answer }} onAnswer={giveAnswer} />}
        {!isVeiled && <Controls step={step} />}
        {challenge && (
          <ChallengeCard {...{ step, challenge }} onSolved={() => markDone(name, stepIndex)} />
        )}
        {isLast && !isVeiled && <Ending lesson={lesson} step={step} />}
      </article>
      <nav aria-label="Steps" className={styles.steps}>
        <IconButton label="Back" icon={ArrowLeft} disabled={stepIndex === 0} onClick={goBack} />
        <Dots {...{ name, lesson, stepIndex }} />
        <Button variant={isVeiled ? 'plain' : 'primary'} onClick={goOn}>
          {isVeiled ? 'Just show me' : onward}
          {isVeiled ? <Eye aria-hidden /> : <ArrowRight aria-hidden />}
        </Button>
      </nav>
      <ErrorBoundary>
        <StepStage {...{ step, stepIndex, isVeiled }} />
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
          href={addressOf(name, index)}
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
