import styles from './graph.module.css';
import type { LegendEntry } from './scene';

/** A small sample of what the canvas draws. */
export function Swatch({ kind }: Pick<LegendEntry, 'kind'>) {
  return <i className={styles.swatch} data-kind={kind} />;
}
