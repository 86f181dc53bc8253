import { Sigma } from 'lucide-react';
import { lazy, Suspense, useMemo, useState } from 'react';
import type { Suspect } from '../../../engine/analysis/observations';
import { soughtRole } from '../../../engine/analysis/settingsInUse';
import { counted, formatBits, formatShare } from '../../../engine/format';
import { nameIn } from '../../../engine/graph/nodeNames';
import type { Topology } from '../../../engine/graph/topology';
import { describeObservation } from '../../../engine/model/observation';
import { BarsPlot, Chart } from '../../kit/charts';
import { Button } from '../../kit/controls';
import { useAnalysis } from '../../workspace/analysisStore';
import { Veil } from '../playback/Veil';
import { Piece, useHeld } from './Piece';
import { provenanceOf } from './shownResult';

const Working = lazy(() => import('../derivation/Working'));

const MOST_BARS = 8;

/** The suspects for the chosen observation. */
export function Posterior() {
  const selected = useAnalysis((state) => state.selected);
  const asked = useAnalysis((state) => state.asked);
  const hasNone = useAnalysis((state) => state.observations?.length === 0);
  const [showsWorking, setShowsWorking] = useState(false);
  const current = useMemo(
    () =>
      hasNone
        ? ('none' as const)
        : selected &&
          asked && { ...selected, asked, bars: barsOf(selected.suspects, asked.topology) },
    [hasNone, selected, asked],
  );
  const { held, isStale } = useHeld(current);
  if (!held || held === 'none') return null;

  const { observation, suspects, bars } = held;
  const nameOf = (id: string) => nameIn(held.asked.topology, id);
  const others = suspects.slice(MOST_BARS);
  const othersShare = others.reduce((total, suspect) => total + suspect.probability, 0);
  const caption = [
    `${describeObservation(observation, nameOf)}: ${counted(suspects.length, 'suspect')}, ${formatBits(observation.entropy)}.`,
    others.length > 0
      ? `Not drawn: ${counted(others.length, 'suspect')} with ${formatShare(othersShare)} in all.`
      : '',
  ];
  return (
    <>
      <Piece isStale={isStale}>
        <Veil scrollsIntoView>
          <Chart
            title={`Who is the ${soughtRole(held.asked.settings)}?`}
            caption={caption.join(' ')}
            provenance={provenanceOf(held.asked)}
            heightRem={11}
            table={() => ({
              columns: ['Suspect', 'Probability', 'Id'],
              rows: suspects.map(({ node, probability }) => [nameOf(node), probability, node]),
            })}
          >
            {(canvas) => <BarsPlot {...canvas} bars={bars} rows={MOST_BARS} />}
          </Chart>
        </Veil>
        <Button
          icon={Sigma}
          aria-expanded={showsWorking}
          onClick={() => setShowsWorking(!showsWorking)}
        >
          {showsWorking ? 'Hide' : 'Show'} the working
        </Button>
      </Piece>
      <Suspense>{showsWorking && <Working scrollsIntoView />}</Suspense>
    </>
  );
}

function barsOf(suspects: Suspect<string>[], topology: Topology) {
  return suspects
    .slice(0, MOST_BARS)
    .map(({ node, probability }) => ({ label: nameIn(topology, node), value: probability }));
}
