import type { ReactNode } from 'react';
import { Note } from '../../../kit/controls';
import styles from './answer.module.css';

interface AbsentProps {
  title: string;
  reason: string;
  /** The height of the chart that may replace it, so that what follows stays put. */
  heightRem?: number;
  children?: ReactNode;
}

/** Stands in for a chart that this attack cannot fill. */
export function Absent({ title, reason, heightRem = 0, children }: AbsentProps) {
  return (
    <div className={styles.absent} style={{ minHeight: `${heightRem}rem` }}>
      <h2>{title}</h2>
      <Note>{reason}</Note>
      {children}
    </div>
  );
}
