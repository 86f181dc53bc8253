import { formatBits, formatCount, formatShare } from '../../../engine/format';
import { MAX_LINKS } from '../../kit/canvas/outline';
import { Swatch } from '../../kit/canvas/Swatch';
import type { LegendEntry, Scene } from '../../kit/canvas/scene';
import { COLOURINGS, type Colouring } from './useColouring';
import styles from './view.module.css';

interface Shown extends Pick<Scene, 'privacyGraph' | 'idle'> {
  colouring: Colouring;
  showsHops: boolean;
}

export function legendOf({ colouring, showsHops, privacyGraph, idle }: Shown): LegendEntry[] {
  const { by, shading } = colouring;
  const entries: LegendEntry[] = [
    { kind: 'adversary', label: 'Adversary' },
    { kind: 'honest', label: 'Honest' },
  ];
  if (idle) {
    const count = idle.reduce((sum, flag) => sum + flag, 0);
    entries.push({ kind: 'idle', label: `Taking no part (${formatCount(count)})` });
  }
  if (privacyGraph) {
    const isCut = privacyGraph.source.length > MAX_LINKS;
    entries.push({ kind: 'arrow', label: `Privacy graph${isCut ? ' (in part)' : ''}` });
  }
  if (showsHops) entries.push({ kind: 'hop', label: 'Observed hop' });
  if (shading) {
    const format = by === 'meanBits' ? formatBits : formatShare;
    const ends = [format(shading.faintest), format(shading.strongest)];
    entries.push({ kind: 'ramp', label: COLOURINGS[by], ends });
  }
  return entries;
}

interface LegendProps {
  entries: LegendEntry[];
  colouring: Colouring;
  allEdgesDrawn: boolean;
}

export function Legend({ entries, colouring: { by, shading, error }, allEdgesDrawn }: LegendProps) {
  return (
    <ul aria-label="Legend" className={styles.legend} data-covers>
      {entries.map(({ kind, label, ends }) => (
        <li key={kind}>
          {ends && (
            <>
              {label} <small>{ends[0]}</small>
            </>
          )}
          <Swatch kind={kind} />
          {ends ? <small>{ends[1]}</small> : label}
        </li>
      ))}
      {!shading && by !== 'posterior' && by !== 'nothing' && (
        <li>{error ?? 'Exposure follows the exact result…'}</li>
      )}
      {!allEdgesDrawn && (
        <li className={styles.remark}>
          The {formatCount(MAX_LINKS)} busiest edges are drawn. Point at a node to see its own.
        </li>
      )}
    </ul>
  );
}
