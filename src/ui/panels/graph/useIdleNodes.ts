import { useMemo, useState } from 'react';
import { useNodeFacts } from '../../workspace/queries/nodeColumns';

/** A 1 for each node with no usable edge. Null if all take part, and until that is known. */
export function useIdleNodes(isWanted: boolean): Uint8Array | null {
  const takesPart = useNodeFacts(isWanted)?.takesPart;
  const idle = useMemo(
    () => (takesPart?.includes(0) ? takesPart.map((flag) => 1 - flag) : null),
    [takesPart],
  );
  // Most settings change nothing here, and a new array would redraw the whole network.
  const [drawn, setDrawn] = useState(idle);
  const isSame = idle?.length === drawn?.length && idle?.every((flag, at) => flag === drawn?.[at]);
  if (idle !== drawn && !isSame) setDrawn(idle);
  return drawn;
}
