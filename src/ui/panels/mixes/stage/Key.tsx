import type { LucideIcon } from 'lucide-react';
import styles from './stage.module.css';

interface Entry {
  mark:
    | 'believed'
    | 'plain'
    | 'true'
    | 'right'
    | 'missed'
    | 'wrong'
    | 'red'
    | 'sender'
    | 'receiver'
    | LucideIcon;
  label: string;
}

export function Key({ entries }: { entries: (Entry | false)[] }) {
  return (
    <ul aria-label="Key" className={styles.key}>
      {entries
        .filter((entry) => entry !== false)
        .map(({ mark: Mark, label }) => (
          <li key={label}>
            {typeof Mark === 'string' ? <i data-mark={Mark} /> : <Mark aria-hidden />}
            {label}
          </li>
        ))}
    </ul>
  );
}
