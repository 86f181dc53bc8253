import { Circle, CircleCheck, Flag, Lightbulb, RotateCcw, Undo2 } from 'lucide-react';
import { useEffect, useEffectEvent, useId, useMemo, useState } from 'react';
import { useStore } from 'zustand';
import { holds, measuresIn, readingOf } from '../../../engine/lessons/claims';
import { changesNotOffered, differences } from '../../../engine/lessons/differences';
import type { Challenge, LessonStep } from '../../../engine/lessons/lesson';
import { formatReading } from '../../../engine/lessons/measures';
import { Button, Note } from '../../kit/controls';
import { useClicker } from '../../workspace/presenter/useClicker';
import { useScenario, useWorkspace } from '../../workspace/workspace';
import styles from './cards.module.css';
import { Feedback } from './Feedback';
import { Paragraphs, Words } from './Prose';
import { SubjectContext } from './Reading';
import { useReadings } from './useReadings';

interface ChallengeProps {
  step: LessonStep;
  challenge: Challenge;
  onSolved(): void;
}

export function ChallengeCard({ step, challenge, onSolved }: ChallengeProps) {
  const id = useId();
  const { change, undo, reach } = useWorkspace();
  const { canUndo } = useStore(reach);
  const scenario = useScenario();
  const { goals, hint, solution, explanation } = challenge;
  const [help, setHelp] = useState<'none' | 'hint' | 'solution'>('none');
  const measures = useMemo(() => goals.flatMap(({ claim }) => measuresIn(claim)), [goals]);
  const { readings, isStale, error } = useReadings(step, measures);
  const [stray] = changesNotOffered(step, scenario);
  const isSolved =
    !stray && readings !== null && goals.every(({ claim }) => holds(claim, readings));
  const solved = useEffectEvent(onSolved);
  useEffect(() => {
    if (isSolved && !isStale) solved();
  }, [isSolved, isStale]);

  const giveHelp = () => {
    if (help !== 'none' && solution) change(solution);
    setHelp(help === 'none' ? 'hint' : 'solution');
  };
  const offersHelp = !isSolved && (help === 'none' || solution !== null);
  useClicker((by) => {
    const helps = by > 0 && offersHelp && help !== 'solution';
    if (helps) giveHelp();
    return helps;
  });
  // A number that the author wrote out is about the author's solution.
  const explainsAnother =
    isSolved &&
    solution !== null &&
    explanation.flat().some(({ kind }) => kind === 'quote') &&
    differences(solution, scenario).length > 0;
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
      <Feedback label="Outcome" isShown={isSolved}>
        <p className={styles.solved}>{help === 'solution' ? 'That solves it.' : 'Solved!'}</p>
        {explainsAnother && <Note>Yours is not the only way. Here is another:</Note>}
        <SubjectContext value={{ step, scenario: explainsAnother ? solution : scenario }}>
          <Paragraphs lines={explanation} />
        </SubjectContext>
      </Feedback>
      <Feedback label="Hint" isShown={help !== 'none' && !isSolved}>
        <Paragraphs lines={[hint]} />
      </Feedback>
      <div className={styles.actions}>
        {offersHelp && (
          <Button icon={Lightbulb} onClick={giveHelp}>
            {help === 'none' ? 'Hint' : 'Show a solution'}
          </Button>
        )}
        {step.controls.includes('edit') && (
          <Button variant="quiet" icon={Undo2} disabled={!canUndo} onClick={undo}>
            Take back
          </Button>
        )}
        <Button variant="quiet" icon={RotateCcw} onClick={() => change(step.scenario)}>
          Start again
        </Button>
      </div>
    </section>
  );
}
