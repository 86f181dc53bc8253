import { Circle, CircleCheck, Flag, Lightbulb, RotateCcw } from 'lucide-react';
import { useEffect, useEffectEvent, useId, useMemo, useState } from 'react';
import { holds, measuresIn, readingOf } from '../../../engine/lessons/claims';
import { type Challenge, changesNotOffered, type LessonStep } from '../../../engine/lessons/lesson';
import { formatReading } from '../../../engine/lessons/measures';
import { Button, Note } from '../../kit/controls';
import { useScenario, useWorkspace } from '../../workspace/workspace';
import styles from './cards.module.css';
import { Feedback } from './Feedback';
import { Paragraphs, Words } from './Prose';
import { useReadings } from './useReadings';

interface ChallengeProps {
  step: LessonStep;
  challenge: Challenge;
  onSolved(): void;
}

export function ChallengeCard({ step, challenge, onSolved }: ChallengeProps) {
  const id = useId();
  const { change } = useWorkspace();
  const { goals, hint, solution, explanation } = challenge;
  const [help, setHelp] = useState<'none' | 'hint' | 'solution'>('none');
  const measures = useMemo(() => goals.flatMap(({ claim }) => measuresIn(claim)), [goals]);
  const { readings, isStale, error } = useReadings(step, measures);
  const [stray] = changesNotOffered(step, useScenario());
  const isSolved =
    !stray && readings !== null && goals.every(({ claim }) => holds(claim, readings));
  const solved = useEffectEvent(onSolved);
  useEffect(() => {
    if (isSolved && !isStale) solved();
  }, [isSolved, isStale]);

  const showSolution = () => {
    change(solution);
    setHelp('solution');
  };
  return (
    <section aria-labelledby={id} className={styles.card} data-solved={isSolved}>
      <h4 id={id}>
        <Flag aria-hidden /> Challenge
      </h4>
      <ul aria-label="Goals" aria-busy={isStale} className={styles.goals}>
        {[...goals.entries()].map(([place, { text, claim }]) => {
          const isMet = readings !== null && holds(claim, readings);
          const Icon = isMet ? CircleCheck : Circle;
          const [{ measure }] = claim;
          return (
            <li key={place} data-met={isMet}>
              <Icon role="img" aria-label={isMet ? 'Met:' : 'Not met:'} />
              <span>
                <Words line={text} />
              </span>
              <b>{readings && formatReading(measure, readingOf(measure, readings))}</b>
            </li>
          );
        })}
      </ul>
      {error && <Note tone="error">{error}</Note>}
      {stray && (
        <Note tone="warning">This challenge leaves the {stray} alone. Undo, or start again.</Note>
      )}
      <Feedback
        label="Outcome"
        isShown={isSolved}
        scrolls={step.controls.every((name) => name === 'adversaries' || name === 'edit')}
      >
        <p className={styles.solved}>{help === 'solution' ? 'That solves it.' : 'Solved!'}</p>
        <Paragraphs lines={explanation} />
      </Feedback>
      <Feedback label="Hint" isShown={help !== 'none' && !isSolved}>
        <Paragraphs lines={[hint]} />
      </Feedback>
      <div className={styles.actions}>
        {!isSolved && (
          <Button icon={Lightbulb} onClick={help === 'none' ? () => setHelp('hint') : showSolution}>
            {help === 'none' ? 'Hint' : 'Show a solution'}
          </Button>
        )}
        <Button variant="quiet" icon={RotateCcw} onClick={() => change(step.scenario)}>
          Start again
        </Button>
      </div>
    </section>
  );
}
