import { ArrowLeft, ArrowRight, Eye, LayoutGrid } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useEffect, useMemo, useRef, useState } from 'react';
import { useStore } from 'zustand';
import { answerAt, isAnswered, tasksOf } from '../../../engine/homework/tasks';
import {
  followsTransactions,
  hasTask,
  type Lesson,
  type LessonStep,
} from '../../../engine/lessons/lesson';
import { BUILT_IN } from '../../../engine/lessons/library';
import { Button, IconButton } from '../../kit/controls';
import { ErrorBoundary } from '../../kit/layout/ErrorBoundary';
import { useOfferedTools } from '../../workspace/pageTools';
import { linkTo } from '../../workspace/persistence/links';
import { markDone, useDoneSteps } from '../../workspace/persistence/progress';
import { usePresenting } from '../../workspace/presenter/presenting';
import { turnPage } from '../../workspace/presenter/turnPage';
import { useClicker } from '../../workspace/presenter/useClicker';
import { hrefOf, navigate } from '../../workspace/route';
import { WorkspaceProvider } from '../../workspace/WorkspaceProvider';
import { type Answers, createAnswers } from './answers';
import { ChallengeCard } from './ChallengeCard';
import { Controls } from './Controls';
import { Dots } from './Dots';
import { Ending, followingLesson } from './Ending';
import { FaultsNote } from './Faults';
import { Figures } from './Figures';
import { LessonMenu } from './LessonMenu';
import styles from './lesson.module.css';
import { lessonRoute } from './lessonRoute';
import { PredictionCard } from './PredictionCard';
import { Paragraphs } from './Prose';
import { QuestionCard } from './QuestionCard';
import { SubjectContext } from './Reading';
import { StepStage } from './StepStage';
import { sidePanelsOf } from './sidePanels';
import { workspaceFor } from './staging';
import { useStepKeys } from './useStepKeys';

const RuleEditor = lazy(() => import('../../panels/rules/RuleEditor'));

interface LessonProps {
  name: string;
  lesson: Lesson;
  stepIndex: number;
  /** In homework, answers are kept and handed in, and none is ever revealed. */
  homework?: { answers: Answers; badge: ReactNode; onHandIn(): void };
}

/** Each step starts in a new workspace, so nothing in a lesson can touch the user's own work. */
export function LessonPage(props: LessonProps) {
  const { name, lesson, stepIndex } = props;
  const step = lesson.steps[stepIndex];
  const kept = props.homework?.answers;
  const workspace = useMemo(
    () => workspaceFor(step, kept && answerAt(kept.store.getState(), stepIndex)?.scenario),
    [step, stepIndex, kept],
  );
  useEffect(() => {
    if (!kept || !step.challenge) return;
    return workspace.state.subscribe(({ scenario }) =>
      kept.give({ step: stepIndex + 1, scenario }),
    );
  }, [workspace, step, stepIndex, kept]);
  const makeLink = BUILT_IN.has(name)
    ? undefined
    : () => linkTo({ kind: 'lesson', content: lesson });
  const hasSolutions = !lesson.isStudentCopy && lesson.steps.some(hasTask);
  const linkRemark = hasSolutions ? 'It shows the solutions.' : '';
  useOfferedTools({ workspace, subject: 'lesson', makeLink, linkRemark });
  const subject = useMemo(() => ({ step, scenario: step.scenario }), [step]);
  return (
    <WorkspaceProvider workspace={workspace}>
      <SubjectContext value={subject}>
        <StepPage {...props} />
      </SubjectContext>
    </WorkspaceProvider>
  );
}

/** A step's answer, and whether the right one is shown. Only homework keeps them, so the next class is asked afresh. */
function useAnswering({ name, lesson, stepIndex, homework }: LessonProps) {
  const step = lesson.steps[stepIndex];
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new draft is asked afresh too
  const { store, give } = useMemo(
    () => homework?.answers ?? createAnswers(),
    [homework?.answers, lesson],
  );
  const answers = useStore(store);
  const [revealed, setRevealed] = useState(new Set<LessonStep>());
  const isRevealed = revealed.has(step);
  const isOpen = hasTask(step) && !step.challenge && !isRevealed;
  const isDone = homework
    ? tasksOf(lesson).every((task) => task.stepIndex !== stepIndex || isAnswered(answers, task))
    : !isOpen && !step.challenge;
  useEffect(() => {
    if (isDone) markDone(name, step, stepIndex);
  }, [isDone, name, step, stepIndex]);
  const done = useDoneSteps(name, lesson);
  // Another student may have used this browser.
  for (const task of homework ? tasksOf(lesson) : []) {
    done[task.stepIndex] &&= isAnswered(answers, task);
  }
  const reveal = homework ? undefined : () => setRevealed(new Set(revealed).add(step));
  return {
    ...answerAt(answers, stepIndex),
    give,
    done,
    isRevealed,
    reveal,
    toReveal: isOpen && reveal,
  };
}

function StepPage(props: LessonProps) {
  const { name, lesson, stepIndex, homework } = props;
  const step = lesson.steps[stepIndex];
  const { prediction, challenge } = step;
  const { choice, numbers = [], give, done, isRevealed, reveal, toReveal } = useAnswering(props);
  const isHidden = prediction !== null && !isRevealed;

  const isLast = stepIndex === lesson.steps.length - 1;
  const following = followingLesson(name);
  const goBack = () => {
    if (stepIndex > 0) navigate(lessonRoute(name, stepIndex - 1));
  };
  const goOn = () => {
    if (toReveal) toReveal();
    else if (!isLast) navigate(lessonRoute(name, stepIndex + 1));
    else if (homework) homework.onHandIn();
    else navigate(following ? lessonRoute(following) : { tab: 'learn' });
  };
  useStepKeys(goBack, goOn);
  const afterLast = homework ? 'Hand in' : following ? 'Next lesson' : 'All lessons';

  // On a projector the picture keeps its whole half. All else is one column, which the clicker pages.
  const { isPresenting } = usePresenting();
  const column = useRef<HTMLElement>(null);
  useClicker((by) => column.current !== null && turnPage(column.current, by), { isFirst: true });
  const panels = isPresenting && !isHidden ? sidePanelsOf(step) : [];
  const hasFigures = step.figures.length > 0;
  // The player already takes a part of the picture's half.
  const hasFiguresInColumn = hasFigures && isPresenting && followsTransactions(step);

  return (
    <div className={styles.lesson}>
      <header className={styles.header}>
        <a href={hrefOf({ tab: 'learn' })} aria-label="All lessons" title="All lessons">
          <LayoutGrid aria-hidden />
        </a>
        <h2 title={lesson.title}>{lesson.title}</h2>
        {homework?.badge ?? <LessonMenu name={name} lesson={lesson} />}
      </header>
      <article key={stepIndex} ref={column} aria-label="This step" className={styles.text}>
        <FaultsNote lesson={lesson} onlyIfFresh />
        <Title text={step.title} />
        <Paragraphs lines={step.text} />
        {hasFiguresInColumn && (
          <div>
            <Figures {...{ step, isHidden }} />
          </div>
        )}
        {prediction && (
          <PredictionCard
            {...{ prediction, choice, isRevealed }}
            onChoose={(choice) => {
              give({ step: stepIndex + 1, choice });
              reveal?.();
            }}
          />
        )}
        {!isHidden && <Controls step={step} />}
        {step.questions.length > 0 && (
          <QuestionCard
            {...{ step, isRevealed }}
            typed={numbers}
            onType={(numbers) => give({ step: stepIndex + 1, numbers })}
            onReveal={reveal}
          />
        )}
        {challenge && (
          <ChallengeCard
            {...{ step, challenge }}
            onSolved={() => markDone(name, step, stepIndex)}
          />
        )}
        {!isHidden && step.controls.includes('rules') && (
          <div className={styles.rules}>
            <Suspense fallback={<p aria-busy />}>
              <RuleEditor />
            </Suspense>
          </div>
        )}
        {panels.length > 0 && (
          <div className={styles.panels}>
            <ErrorBoundary>
              <Suspense fallback={<p aria-busy />}>{panels}</Suspense>
            </ErrorBoundary>
          </div>
        )}
        {isLast && !isHidden && !homework && <Ending lesson={lesson} step={step} />}
      </article>
      <nav aria-label="Steps" className={styles.steps}>
        <IconButton label="Back" icon={ArrowLeft} disabled={stepIndex === 0} onClick={goBack} />
        <Dots {...{ name, lesson, stepIndex, done }} />
        <Button variant={toReveal ? 'plain' : 'primary'} onClick={goOn}>
          {toReveal ? 'Just show me' : isLast ? afterLast : 'Next'}
          {toReveal ? <Eye aria-hidden /> : <ArrowRight aria-hidden />}
        </Button>
      </nav>
      <ErrorBoundary>
        <StepStage
          {...{ step, stepIndex, isHidden }}
          hasFigures={hasFigures && !hasFiguresInColumn}
          hasPanels={!isPresenting && !(homework && isHidden)}
          whyHidden={homework ? 'Not shown in homework' : 'Hidden until you predict'}
        />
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
