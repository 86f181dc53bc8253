import { useMemo, useState } from 'react';
import type { Topology } from '../../../engine/graph/topology';
import type { Outline } from '../../kit/canvas/outline';
import { useDock } from '../../workspace/queries/dock';
import { useScreen, useShownOverlay } from '../../workspace/workspace';
import { sizedBy } from './columnLooks';
import { BY_EDGES } from './LookChoices';
import { EXPOSURE_LABELS, NOTHING, POSTERIOR, useColouring, useColumn } from './useColouring';

/** What the user has chosen. It outlasts a change of network, wherever the next has that column. */
export function useChosenLooks() {
  const [chosen, setChosen] = useState<{ colourBy?: string; sizeBy?: string }>({});
  return { ...chosen, onChange: (change: typeof chosen) => setChosen({ ...chosen, ...change }) };
}

interface Situation {
  isLarge: boolean;
  offersColumns: boolean;
}

/** The nodes' colours and sizes, and the choices that set them. */
export function useLooks(
  topology: Topology,
  plain: Outline,
  chosen: ReturnType<typeof useChosenLooks>,
  { isLarge, offersColumns }: Situation,
) {
  const { tab } = useDock();
  const hasChosenOne = useScreen(
    ({ chosen }) => chosen?.found?.inspection.topology === topology && !chosen.isByStory,
  );
  const hasSuspects = Boolean(useShownOverlay('posterior'));
  const { columns, column: sizeColumn } = useColumn(
    topology,
    (offersColumns && chosen.sizeBy) || BY_EDGES,
  );
  // On a large network any one observation is a tiny share of all, until the user turns to it.
  const isOnObservation = hasSuspects || hasChosenOne || tab === 'observations';
  const usual = isLarge && !isOnObservation ? 'suspicion' : POSTERIOR;
  const isOffered = (name: string) =>
    [POSTERIOR, NOTHING, ...EXPOSURE_LABELS.keys()].includes(name) ||
    (offersColumns && columns.some((column) => column.name === name));
  const colourBy = chosen.colourBy && isOffered(chosen.colourBy) ? chosen.colourBy : usual;

  const sizes = sizeColumn?.format === 'text' ? null : sizeColumn?.values;
  return {
    colouring: useColouring(topology, colourBy),
    outline: useMemo(() => (sizes ? sizedBy(plain, sizes) : plain), [plain, sizes]),
    choices: {
      columns: offersColumns ? columns : null,
      colourBy,
      sizeBy: sizeColumn?.name ?? BY_EDGES,
      onChange: chosen.onChange,
    },
  };
}
