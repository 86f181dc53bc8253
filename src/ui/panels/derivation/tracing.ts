import type { SuspectRow } from '../../../engine/explain/derivation';
import { setOverlay } from '../graph/overlayStore';

export function clearTrace(): void {
  setOverlay({ trace: null });
}

/** Handlers that show nodes and paths on the network while an element is pointed at or focused. */
export function tracing(nodes: string[], terms: SuspectRow['paths'] = []) {
  const show = () => {
    const most = Math.max(...terms.map(({ probability }) => probability));
    setOverlay({
      trace: {
        marks: nodes.map((node) => ({ node, tone: 'accent', ripple: nodes.length === 1 })),
        paths: terms.map(({ path, probability }) => ({
          nodes: path,
          tone: 'accent',
          strength: 0.3 + (0.7 * probability) / most,
        })),
      },
    });
  };
  return { onPointerEnter: show, onFocus: show, onPointerLeave: clearTrace, onBlur: clearTrace };
}

export function tracingSuspects(rows: SuspectRow[]) {
  return tracing(
    rows.map(({ node }) => node),
    rows.flatMap(({ paths }) => paths),
  );
}
