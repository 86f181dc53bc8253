import type { Headline } from '../../../report/results/report';
import styles from './answer.module.css';

interface HeadlineViewProps extends Pick<Headline, 'sentence' | 'figures'> {
  isEstimate: boolean;
}

/** A result's sentence with its shares picked out, and a tile for each figure. */
export function HeadlineView({ sentence, figures, isEstimate }: HeadlineViewProps) {
  // Splitting at a group puts each share at an odd place.
  const words = sentence.split(/([<>]?[\d.]+%)/).map((text, place) => ({ text, place }));
  return (
    <>
      <p className={styles.sentence} aria-hidden>
        {words.map(({ text, place }) =>
          place % 2 ? <strong key={place}>{marked(text, isEstimate)}</strong> : text,
        )}
      </p>
      <FigureTiles figures={figures} isEstimate={isEstimate} />
    </>
  );
}

export function FigureTiles({ figures, isEstimate }: Omit<HeadlineViewProps, 'sentence'>) {
  return (
    <dl className={styles.figures}>
      {figures.map(({ name, value, detail, help }) => (
        <div key={name} title={help}>
          <dt>{name}</dt>
          <dd>
            <output aria-label={name} aria-live="off">
              {value === null ? '–' : marked(value, isEstimate)}
            </output>
          </dd>
          <dd>{detail}</dd>
        </div>
      ))}
    </dl>
  );
}

function marked(value: string, isEstimate: boolean): string {
  return isEstimate && /\d/.test(value) ? `≈${value}` : value;
}
