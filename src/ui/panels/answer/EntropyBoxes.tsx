import { use } from 'react';
import { BoxPlot, WHISKER_RULE } from '../../../report/figures/BoxPlot';
import type { BoxGroup } from '../../../report/figures/boxLayout';
import { provenanceOf } from '../../../report/results/provenance';
import { boxTable, Chart } from '../../kit/charts';
import { Section } from '../../kit/layout/Section';
import { useHeld } from '../../workspace/jobs';
import { useShownResult } from '../../workspace/queries/analysis';
import { HistoryContext } from '../../workspace/queries/history';

/** The current box, with the previous ones to its left. */
export function EntropyBoxes() {
  const { shown, isStale } = useShownResult();
  const history = use(HistoryContext);
  const results = useHeld(isStale ? null : history, 'running');
  if (!shown || !results) return null;
  const { asked, isEstimate } = shown;
  const currentLook = isEstimate ? 'estimate' : undefined;
  const groups = results.map(
    ({ label, analysis }, index): BoxGroup => ({
      label: results.length === 1 ? 'Now' : label,
      boxes: [{ ...analysis, look: index < results.length - 1 ? 'earlier' : currentLook }],
    }),
  );
  return (
    <Section isStale={isStale}>
      <Chart
        title="Entropy, change by change"
        caption={WHISKER_RULE}
        provenance={`Last box: ${provenanceOf(asked)}`}
        heightRem={14}
        table={() => boxTable({ groups })}
      >
        {(canvas) => <BoxPlot {...canvas} groups={groups} />}
      </Chart>
    </Section>
  );
}
