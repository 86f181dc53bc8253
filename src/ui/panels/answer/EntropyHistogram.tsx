import { interceptedNoun } from '../../../report/results/overall';
import { provenanceOf } from '../../../report/results/provenance';
import { Chart, HistogramPlot } from '../../kit/charts';
import { Section } from '../../kit/layout/Section';
import { useShownResult } from '../../workspace/queries/analysis';

export function EntropyHistogram() {
  const { shown, isStale } = useShownResult();
  if (!shown?.analysis.entropy) return null;
  const { histogram, ceilingBits } = shown.analysis;
  const { barBits, shares } = histogram;
  const things = `${interceptedNoun(shown.asked.settings)}s`;
  return (
    <Section isStale={isStale}>
      <Chart
        title={`Intercepted ${things} by entropy${shown.isEstimate ? ' (estimate)' : ''}`}
        provenance={`The first bar is exactly 0 bits. ${provenanceOf(shown.asked)}`}
        heightRem={6.5}
        table={() => ({
          columns: ['Over (bits)', 'Up to (bits)', 'Share'],
          rows: shares.map((share, bar) => [
            bar === 0 ? null : (bar - 1) * barBits,
            bar * barBits,
            share,
          ]),
        })}
      >
        {(canvas) => <HistogramPlot {...canvas} histogram={histogram} maxBits={ceilingBits} />}
      </Chart>
    </Section>
  );
}
