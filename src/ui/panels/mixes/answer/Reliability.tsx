import { useMemo } from 'react';
import { counted, formatShare } from '../../../../engine/format';
import { reliabilityOf } from '../../../../engine/mixes/results/scores';
import { Chart, inPercent, LinePlot, type LineSeries } from '../../../kit/charts';
import { Section } from '../../../kit/layout/Section';
import { useAttack } from '../attack';

const HONEST: LineSeries = {
  name: 'Honest',
  dashed: true,
  points: [
    { x: 0, y: 0 },
    { x: 100, y: 1 },
  ],
};

/** Whether guesses stated at 70% are right 70% of the time. It needs the truth. */
export function Reliability() {
  const { shown, isStale } = useAttack();
  const bins = useMemo(() => (shown ? reliabilityOf(shown.trace, shown.result) : []), [shown]);
  if (!shown || bins.length === 0) return null;
  const actual: LineSeries = {
    name: 'This attack',
    points: bins.map(({ stated, actual }) => ({
      x: 100 * stated,
      y: actual.share,
      band: [actual.low, actual.high],
    })),
  };
  return (
    <Section isStale={isStale}>
      <Chart
        title="Can its probabilities be believed?"
        caption="Guesses are grouped by tenths of stated probability. Below the dashed line, the attack is too sure. The band is a 95% interval."
        provenance={`After ${counted(shown.result.observedRounds, 'round')}. ${shown.provenance}`}
        table={() => ({
          columns: ['Stated', 'Right', 'Low', 'High', 'Messages'],
          formats: inPercent('Stated', 'Right', 'Low', 'High'),
          rows: bins.map(({ stated, actual, messages }) => [
            stated,
            actual.share,
            actual.low,
            actual.high,
            messages,
          ]),
        })}
      >
        {(canvas) => (
          <LinePlot
            {...canvas}
            series={[HONEST, actual]}
            x={{ label: 'Stated probability (%)', domain: [0, 100] }}
            y={{ label: 'Guesses right', domain: [0, 1], format: (share) => formatShare(share) }}
          />
        )}
      </Chart>
    </Section>
  );
}
