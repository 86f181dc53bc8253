import { useMemo } from 'react';
import type { Exposure } from '../../../engine/analysis/exposure';
import type { Suspect } from '../../../engine/analysis/observations';
import { formatBits, formatShare } from '../../../engine/format';
import { nodesOf } from '../../../engine/graph/nodeNames';
import type { Topology } from '../../../engine/graph/topology';
import type { Shading } from '../../kit/canvas/scene';
import { useInspection } from '../../workspace/queries/analysis';
import { exposureQuery } from '../../workspace/queries/nodeColumns';
import { usePosterior } from '../../workspace/queries/observations';
import { useScreen, useShownOverlay } from '../../workspace/workspace';

export const COLOURINGS = {
  posterior: 'Posterior',
  intercepted: 'Share intercepted',
  named: 'Share named',
  meanBits: 'Mean entropy',
  nothing: 'Nothing',
};
export type ColourBy = keyof typeof COLOURINGS;

export interface Colouring {
  by: ColourBy;
  shading: Shading | null;
  error?: string;
  describeNode(node: number): string[];
}

export function useColouring(topology: Topology, chosen: ColourBy): Colouring {
  const override = useShownOverlay('posterior');
  const posterior = usePosterior().value;
  // A story needs its own colours. A page's suspects are only what "Posterior" means there.
  const isStory = useScreen(({ story }) => story !== null);
  const by = override && isStory ? 'posterior' : chosen;
  const measure = by === 'posterior' || by === 'nothing' ? null : by;
  const { value: exposure, message: error } = useInspection(exposureQuery, measure && {});
  const suspects = by === 'posterior' ? (override ?? posterior) : undefined;
  const shading = useMemo(() => {
    if (measure && exposure) return shadeExposure(exposure, measure);
    return suspects?.length ? shadePosterior(topology, suspects) : null;
  }, [topology, suspects, exposure, measure]);

  const describeNode = (node: number) => {
    if (exposure) return describeExposure(exposure, node);
    if (!shading) return [];
    const chance = shading.values[node];
    return [chance > 0 ? `Posterior ${formatShare(chance)}` : 'Not a suspect'];
  };
  return { by, shading, error, describeNode };
}

function shadePosterior(topology: Topology, suspects: Suspect<string>[]): Shading {
  const values = new Float64Array(topology.ids.length).fill(Number.NaN);
  let strongest = 0;
  for (const { node: id, probability } of suspects) {
    for (const node of nodesOf(topology, [id])) values[node] = probability || Number.NaN;
    strongest = Math.max(strongest, probability);
  }
  return { values, faintest: 0, strongest, isPosterior: true };
}

/** The strong end always means more exposed, which for entropy is fewer bits. */
function shadeExposure(exposure: Exposure, measure: keyof Exposure): Shading {
  const values = exposure[measure];
  if (measure !== 'meanBits') return { values, faintest: 0, strongest: 1 };
  const most = values.reduce((high, bits) => Math.max(high, bits || 0), 0);
  return { values, faintest: Math.max(1, Math.ceil(most)), strongest: 0 };
}

function describeExposure({ intercepted, named, meanBits }: Exposure, node: number): string[] {
  if (Number.isNaN(intercepted[node])) return [];
  return [
    `${formatShare(intercepted[node])} intercepted`,
    `${formatShare(named[node])} named`,
    ...(Number.isNaN(meanBits[node]) ? [] : [`${formatBits(meanBits[node])} on average`]),
  ];
}
