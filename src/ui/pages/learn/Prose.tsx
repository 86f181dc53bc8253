import { Fragment, type ToggleEvent, useId, useRef } from 'react';
import type { Line, Span } from '../../../engine/lessons/markup';
import styles from './prose.module.css';
import { Reading } from './Reading';

const GAP_PX = 8;

export function Paragraphs({ lines }: { lines: Line[] }) {
  return [...lines.entries()].map(([place, line]) => (
    <p key={place}>
      <Words line={line} />
    </p>
  ));
}

/** `isInButton` is for where a term's own button cannot go. */
export function Words({ line, isInButton }: { line: Line; isInButton?: boolean }) {
  const spans = line.map(
    (span): Span =>
      isInButton && span.kind === 'term' ? { kind: 'plain', text: span.text } : span,
  );
  return [...spans.entries()].map(([place, span]) => (
    <Fragment key={place}>{drawn(span, spans[place - 1], spans[place + 1])}</Fragment>
  ));
}

/** A line may break after a button, so a term keeps the punctuation that follows it. */
function punctuationAfter(span?: Span, next?: Span): string {
  const isKept = span?.kind === 'term' && next?.kind === 'plain';
  return (isKept && /^[.,:;?!)]+/.exec(next.text)?.[0]) || '';
}

function drawn(span: Span, previous?: Span, next?: Span) {
  switch (span.kind) {
    case 'plain':
      return span.text.slice(punctuationAfter(previous, span).length);
    case 'strong':
      return <strong>{span.text}</strong>;
    case 'quote':
      return /\d/.test(span.text) ? <span className={styles.number}>{span.text}</span> : span.text;
    case 'reading':
      return (
        <span className={styles.number}>
          <Reading measure={span.measure} />
        </span>
      );
    case 'term':
      return (
        <span className={styles.unbroken}>
          <Term text={span.text} meaning={span.meaning} />
          {punctuationAfter(span, next)}
        </span>
      );
  }
}

function Term({ text, meaning }: { text: string; meaning: string }) {
  const id = useId();
  const button = useRef<HTMLButtonElement>(null);
  const place = ({ newState, currentTarget: note }: ToggleEvent<HTMLElement>) => {
    note.dataset.placed = String(newState === 'open');
    if (newState !== 'open' || !button.current) return;
    const { top, bottom, left } = button.current.getBoundingClientRect();
    const fitsBelow = bottom + note.offsetHeight + 2 * GAP_PX < innerHeight;
    note.style.top = `${fitsBelow ? bottom + GAP_PX : top - note.offsetHeight - GAP_PX}px`;
    note.style.left = `${Math.max(GAP_PX, Math.min(left, innerWidth - note.offsetWidth - GAP_PX))}px`;
  };
  return (
    <>
      <button
        ref={button}
        type="button"
        className={styles.term}
        popoverTarget={id}
        aria-describedby={id}
      >
        {text}
      </button>
      <span id={id} popover="auto" role="tooltip" className={styles.meaning} onToggle={place}>
        {meaning}
      </span>
    </>
  );
}
