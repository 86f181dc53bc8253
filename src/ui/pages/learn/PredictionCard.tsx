import { Check, CircleHelp, X } from 'lucide-react';
import { useId } from 'react';
import { choiceLetter } from '../../../engine/homework/tasks';
import type { Prediction } from '../../../engine/lessons/lesson';
import styles from './cards.module.css';
import { Feedback } from './Feedback';
import { Paragraphs, Words } from './Prose';

interface PredictionProps {
  prediction: Prediction;
  /** The chosen one's place, from 1. */
  choice: number | undefined;
  isRevealed: boolean;
  onChoose(choice: number): void;
}

/** Once it is answered, any other choice can be pressed to read its feedback. */
export function PredictionCard(props: PredictionProps) {
  const { prediction, isRevealed, onChoose } = props;
  const id = useId();
  const { question, choices, explanation } = prediction;
  const answer = props.choice ? choices.at(props.choice - 1) : undefined;
  const chosen = isRevealed ? (answer ?? choices.find(({ isRight }) => isRight)) : undefined;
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
              onClick={() => onChoose(place + 1)}
            >
              <i>
                {verdict === 'right' && <Check role="img" aria-label="Right:" />}
                {verdict === 'wrong' && <X role="img" aria-label="Wrong:" />}
                {(!verdict || verdict === 'other') && choiceLetter(place)}
              </i>
              <span>
                <Words line={choice.text} isInButton />
              </span>
            </button>
          );
        })}
      </div>
      <Feedback label="Feedback" isShown={chosen !== undefined}>
        <p>
          {answer && <strong>{chosen?.isRight ? 'Yes. ' : 'Not quite. '}</strong>}
          <Words line={chosen?.feedback ?? []} />
        </p>
        <Paragraphs lines={explanation} />
      </Feedback>
    </section>
  );
}
