import { formatCount } from '../../../engine/format';
import { MAX_LINKS } from '../../kit/canvas/outline';
import { Swatch } from '../../kit/canvas/Swatch';
import type { LegendEntry, Scene } from '../../kit/canvas/scene';
import type { Colouring } from './useColouring';
import styles from './view.module.css';

interface Shown extends Pick<Scene, 'privacyGraph'> {
  colouring: Colouring;
  idleCount: number;
  /** What a line in the adversary's colour means, if there is one. */
  hopLabel: string | null;
}

export function legendOf({ colouring, hopLabel, privacyGraph, idleCount }: Shown): LegendEntry[] {
  const entries: LegendEntry[] = [
    { kind: 'adversary', label: 'Adversary' },
    { kind: 'honest', label: colouring.shading?.isClasses ? 'Other' : 'Honest' },
  ];
  if (idleCount > 0) {
    entries.push({ kind: 'idle', label: `Taking no part (${formatCount(idleCount)})` });
  }
  if (privacyGraph) {
    const isCut = privacyGraph.source.length > MAX_LINKS;
    entries.push({ kind: 'arrow', label: `Privacy graph${isCut ? ' (in part)' : ''}` });
  }
  if (hopLabel) entries.push({ kind: 'hop', label: hopLabel });
  return [...entries, ...colouring.legend];
}

interface LegendProps {
  entries: LegendEntry[];
  colouring: Colouring;
  allEdgesDrawn: boolean;
}

export function Legend({ entries, colouring: { remark }, allEdgesDrawn }: LegendProps) {
  return (
    <ul aria-label="Legend" className={styles.legend} data-covers>
      {entries.map(({ kind, label, ends, index }) => (
        <li key={`${kind} ${index}`}>
          {ends && (
            <>
              {label} <small>{ends[0]}</small>
            </>
          )}
          <Swatch kind={kind} index={index} />
          {ends ? <small>{ends[1]}</small> : <bdi>{label}</bdi>}
        </li>
      ))}
      {remark && <li>{remark}</li>}
      {!allEdgesDrawn && (
        <li className={styles.remark} title="Point at a node to see all of its own.">
          The {formatCount(MAX_LINKS)} busiest edges are drawn.
        </li>
      )}
    </ul>
  );
}
