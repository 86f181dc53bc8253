import { usePalette } from '../theme/theme';
import { classColour } from './colours';
import styles from './graph.module.css';
import type { LegendEntry } from './scene';

/** A small sample of what the canvas draws. */
export function Swatch({ kind, index }: Pick<LegendEntry, 'kind' | 'index'>) {
  const palette = usePalette();
  const background = index === undefined ? undefined : classColour(palette, index);
  return <i className={styles.swatch} data-kind={kind} style={{ background }} />;
}
