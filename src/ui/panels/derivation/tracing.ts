import type { SuspectRow } from '../../../engine/explain/derivation';
import { useWorkspace } from '../../workspace/workspace';

/** Makes handlers that show nodes and paths on the network while an element is pointed at or focused. */
export function useTracing() {
  const { screen } = useWorkspace();
  const clear = () => screen.setState({ pointed: null });
  const tracing = (nodes: string[], terms: SuspectRow['paths'] = []) => {
    const show = () => {
      const most = Math.max(...terms.map(({ probability }) => probability));
      screen.setState({
        pointed: {
          marks: nodes.map((node) => ({ node, tone: 'accent', ripple: nodes.length === 1 })),
          paths: terms.map(({ path, probability }) => ({
            nodes: path,
            tone: 'accent',
            strength: 0.3 + (0.7 * probability) / most,
          })),
        },
      });
    };
    return { onPointerEnter: show, onFocus: show, onPointerLeave: clear, onBlur: clear };
  };
  const tracingSuspects = (rows: SuspectRow[]) =>
    tracing(
      rows.map(({ node }) => node),
      rows.flatMap(({ paths }) => paths),
    );
  return { tracing, tracingSuspects };
}
