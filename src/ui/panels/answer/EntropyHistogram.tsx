import { schemeOf } from '../../../engine/schemes/registry';
import { Chart, HistogramPlot } from '../../kit/charts';
import { Piece } from './Piece';
import { provenanceOf, useShownResult } from './shownResult';

export function EntropyHistogram() {
  const { held, isStale } = useShownResult();
  if (!held?.analysis.entropy) return null;
  const { histogram, ceilingBits } = held.analysis;
  const { barBits, shares } = histogram;
  const things = `${schemeOf(held.asked.settings).noun}s`;
  return (
    <Piece isStale={isStale}>
      <Chart
        title={`Intercepted ${things} by entropy${held.isEstimate ? ' (estimate)' : ''}`}
        provenance={`The first bar is exactly 0 bits. ${provenanceOf(held.asked)}`}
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
    </Piece>
  );
}
