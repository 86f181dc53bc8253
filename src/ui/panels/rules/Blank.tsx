import { useState } from 'react';
import { messageOf } from '../../../engine/errors';
import { RULE_LIMITS } from '../../../engine/rules/ruleFile';
import { Input, Note } from '../../kit/controls';
import styles from './rules.module.css';

interface BlankProps {
  label: string;
  value: string;
  /** What it means to leave it empty. */
  placeholder?: string;
  /** The id of a list of suggestions. */
  list?: string;
  /** May throw, and the message is then shown. */
  onChange(text: string): void;
}

/** A word of a sentence that is typed in. It counts once the user presses Enter or moves on. */
export function Blank({ label, value, onChange, ...rest }: BlankProps) {
  // A draft belongs to the value that it was typed over, so an undo discards it.
  const [typed, setTyped] = useState<{ over: string; text: string; error?: string } | null>(null);
  if (typed && typed.over !== value) setTyped(null);
  const commit = () => {
    if (!typed) return;
    const text = typed.text.replace(/\s+/g, ' ').trim();
    try {
      if (text !== value) onChange(text);
      setTyped(null);
    } catch (error) {
      setTyped({ ...typed, error: messageOf(error) });
    }
  };
  return (
    <>
      <Input
        {...rest}
        aria-label={label}
        aria-invalid={Boolean(typed?.error)}
        className={styles.blank}
        maxLength={RULE_LIMITS.nameLength}
        value={typed?.text ?? value}
        onChange={({ target }) => setTyped({ over: value, text: target.value })}
        onBlur={commit}
        onKeyDown={({ key }) => {
          if (key === 'Enter') commit();
          if (key === 'Escape') setTyped(null);
        }}
      />
      {typed?.error && <Note tone="error">{typed.error}</Note>}
    </>
  );
}
