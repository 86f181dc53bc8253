import { formatBits, formatCount, formatShare } from '../../engine/format';
import styles from './graph.module.css';
import { MAX_LINKS } from './outline';
import type { Arcs } from './scene';
import { COLOURINGS, type Colouring } from './useColouring';

interface LegendProps {
  colouring: Colouring;
  showsHops: boolean;
  privacyGraph: Arcs | null;
  allEdgesDrawn: boolean;
}

export function Legend({ colouring, showsHops, privacyGraph, allEdgesDrawn }: LegendProps) {
  const { by, shading, error } = colouring;
  const format = by === 'meanBits' ? formatBits : formatShare;
  const isCut = privacyGraph && privacyGraph.source.length > MAX_LINKS;
  return (
    <ul aria-label="Legend" className={styles.legend}>
      <li>
        <i className={styles.swatch} data-kind="adversary" /> Adversary
      </li>
      <li>
        <i className={styles.swatch} /> Honest
      </li>
      {privacyGraph && (
        <li>
          <i className={styles.swatch} data-kind="arrow" /> Privacy graph{isCut && ' (in part)'}
        </li>
      )}
      {showsHops && (
        <li>
          <i className={styles.swatch} data-kind="arrow" data-observed /> Observed hop
        </li>
      )}
      {shading && (
        <li>
          {COLOURINGS[by]} <small>{format(shading.faintest)}</small>
          <i className={styles.swatch} data-kind="ramp" />
          <small>{format(shading.strongest)}</small>
        </li>
      )}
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
