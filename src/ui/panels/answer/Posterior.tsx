import { Sigma } from 'lucide-react';
import { lazy, Suspense, useMemo, useState } from 'react';
import type { Suspect } from '../../../engine/analysis/observations';
import { soughtRole } from '../../../engine/analysis/settingsInUse';
import { counted, formatBits, formatShare } from '../../../engine/format';
import { nameIn } from '../../../engine/graph/nodeNames';
import type { Topology } from '../../../engine/graph/topology';
import { describeObservation } from '../../../engine/model/observation';
import { provenanceOfPlacement } from '../../../report/results/provenance';
import { BarsPlot, Chart } from '../../kit/charts';
import { Button } from '../../kit/controls';
import { Section } from '../../kit/layout/Section';
import { usePosterior } from '../../workspace/queries/observations';
import { Spoiler } from '../spoiler/Spoiler';

const DerivationSheet = lazy(() => import('../derivation/DerivationSheet'));

const MOST_BARS = 8;

/** The suspects for the chosen observation. */
export function Posterior() {
  const { shown, isStale } = usePosterior();
  const [showsWorking, setShowsWorking] = useState(false);
  const bars = useMemo(() => shown && barsOf(shown.value, shown.input.asked.topology), [shown]);
  if (!shown || !bars) return null;

  const { observation, asked } = shown.input;
  const suspects = shown.value;
  const nameOf = (id: string) => nameIn(asked.topology, id);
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
      <Section isStale={isStale}>
        <Spoiler scrollsIntoView>
          <Chart
            title={`Who is the ${soughtRole(asked.settings)}?`}
            caption={caption.join(' ')}
            provenance={provenanceOfPlacement(asked)}
            heightRem={11}
            table={() => ({
              columns: ['Suspect', 'Probability', 'Id'],
              rows: suspects.map(({ node, probability }) => [nameOf(node), probability, node]),
            })}
          >
            {(canvas) => <BarsPlot {...canvas} bars={bars} rows={MOST_BARS} />}
          </Chart>
        </Spoiler>
        <Button
          icon={Sigma}
          aria-expanded={showsWorking}
          onClick={() => setShowsWorking(!showsWorking)}
        >
          {showsWorking ? 'Hide' : 'Show'} the working
        </Button>
      </Section>
      <Suspense>{showsWorking && <DerivationSheet scrollsIntoView />}</Suspense>
    </>
  );
}

function barsOf(suspects: Suspect<string>[], topology: Topology) {
  return suspects
    .slice(0, MOST_BARS)
    .map(({ node, probability }) => ({ label: nameIn(topology, node), value: probability }));
}
