import { Calculator } from 'lucide-react';
import { useId } from 'react';
import { formatAnswer, isCloseEnough, understand } from '../../../engine/homework/typedAnswer';
import { readingOf } from '../../../engine/lessons/claims';
import type { LessonStep, Question } from '../../../engine/lessons/lesson';
import type { Measure } from '../../../engine/lessons/measures';
import { Button, Input, Note } from '../../kit/controls';
import styles from './cards.module.css';
import { Feedback } from './Feedback';
import { Paragraphs, Words } from './Prose';
import { useReadings } from './useReadings';

interface QuestionProps {
  step: LessonStep;
  typed: string[];
  isRevealed: boolean;
  onType(typed: string[]): void;
  /** Absent in homework. */
  onReveal?(): void;
}

export function QuestionCard({ step, typed, isRevealed, onType, onReveal }: QuestionProps) {
  const id = useId();
  const texts = step.questions.map((_, place) => typed[place] ?? '');
  return (
    <section aria-labelledby={id} className={styles.card}>
      <h4 id={id}>
        <Calculator aria-hidden /> Work it out
      </h4>
      {[...step.questions.entries()].map(([place, question]) => (
        <div key={place} className={styles.numeric}>
          <AnswerField
            question={question}
            text={texts[place]}
            onType={(text) => onType(texts.with(place, text))}
          />
          <Feedback label="Feedback" isShown={isRevealed} scrolls={place === 0}>
            {question.answer && (
              <Verdict {...{ step, question }} answer={question.answer} text={texts[place]} />
            )}
          </Feedback>
        </div>
      ))}
      {onReveal && !isRevealed && (
        <div className={styles.actions}>
          <Button disabled={texts.every((text) => !text.trim())} onClick={onReveal}>
            Check
          </Button>
        </div>
      )}
    </section>
  );
}

interface FieldProps {
  question: Question;
  text: string;
  onType(text: string): void;
}

/** It says how the text is read, so that 0.4 meant as 0.4% is noticed. */
function AnswerField({ question, text, onType }: FieldProps) {
  const id = useId();
  const { unit, tolerance } = question;
  const { value, error } = understand(text, unit);
  return (
    <>
      <p id={id} className={styles.question}>
        <Words line={question.text} />
      </p>
      <div className={styles.answer}>
        <Input
          aria-labelledby={id}
          aria-invalid={Boolean(error)}
          aria-describedby={`${id}-reading`}
          maxLength={40}
          placeholder={unit === '%' ? '0 to 1, or %' : undefined}
          value={text}
          onChange={({ target }) => onType(target.value)}
        />
        {unit !== '%' && unit}
        <small id={`${id}-reading`}>
          {error && `${error} `}
          {value !== undefined && `Read as ${formatAnswer(value, unit)}. `}
          {tolerance > 0 && `May be off by ${formatAnswer(tolerance, unit)}.`}
        </small>
      </div>
    </>
  );
}

interface VerdictProps extends Omit<FieldProps, 'onType'> {
  step: LessonStep;
  answer: Measure;
}

function Verdict({ step, question, answer, text }: VerdictProps) {
  const { readings, error } = useReadings(step, [answer], step.scenario);
  if (!readings) return error ? <Note tone="error">{error}</Note> : <p aria-busy>…</p>;
  const right = readingOf(answer, readings);
  const { value } = understand(text, question.unit);
  return (
    <>
      <p>
        {value !== undefined && (
          <strong>{isCloseEnough(question, value, right) ? 'Yes. ' : 'Not quite. '}</strong>
        )}
        It is {formatAnswer(right, question.unit)}.
      </p>
      <Paragraphs lines={question.explanation} />
    </>
  );
}
