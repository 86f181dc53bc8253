import { Check, CircleHelp, X } from 'lucide-react';
import { useId } from 'react';
import type { Choice, Prediction } from '../../../engine/lessons/lesson';
import styles from './cards.module.css';
import { Feedback } from './Feedback';
import { Paragraphs, plainText, Words } from './Prose';

export type Answer = Choice | 'skipped';

interface PredictionProps {
  prediction: Prediction;
  answer: Answer | undefined;
  onAnswer(choice: Choice): void;
}

/** Once it is answered, any other choice can be pressed to read its feedback. */
export function PredictionCard({ prediction, answer, onAnswer }: PredictionProps) {
  const id = useId();
  const { question, choices, explanation } = prediction;
  const chosen = answer === 'skipped' ? choices.find(({ isRight }) => isRight) : answer;
  return (
    <section aria-labelledby={id} className={styles.card}>
      <h4 id={id}>
        <CircleHelp aria-hidden /> Predict
      </h4>
      <p className={styles.question}>
        <Words line={question} />
      </p>
      <div className={styles.choices}>
        {[...choices.entries()].map(([place, choice]) => {
          const verdict =
            chosen && (choice.isRight ? 'right' : choice === chosen ? 'wrong' : 'other');
          return (
            <button
              key={place}
              type="button"
              aria-pressed={choice === answer}
              data-verdict={verdict}
              onClick={() => onAnswer(choice)}
            >
              <i>
                {verdict === 'right' && <Check role="img" aria-label="Right:" />}
                {verdict === 'wrong' && <X role="img" aria-label="Wrong:" />}
                {(!verdict || verdict === 'other') && String.fromCharCode(65 + place)}
              </i>
              {plainText(choice.text)}
            </button>
          );
        })}
      </div>
      <Feedback label="Feedback" isShown={chosen !== undefined}>
        <p>
          {answer !== 'skipped' && <strong>{chosen?.isRight ? 'Yes. ' : 'Not quite. '}</strong>}
          <Words line={chosen?.feedback ?? []} />
        </p>
        <Paragraphs lines={explanation} />
      </Feedback>
    </section>
  );
}
