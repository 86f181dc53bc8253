import styles from './controls.module.css';

/** `done` runs from 0 to 1. */
export function ProgressBar({ label, done }: { label: string; done: number }) {
  return <progress aria-label={label} className={styles.progress} value={done} />;
}
