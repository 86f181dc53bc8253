import { BoxPlot, WHISKER_RULE } from '../../../report/figures/BoxPlot';
import type { BoxGroup } from '../../../report/figures/boxLayout';
import { boxTable, Chart } from '../../kit/charts';
import { useHistory, withResult } from '../../workspace/history';
import { Piece } from './Piece';
import { provenanceOf, useShownResult } from './shownResult';

/** The current box, with the previous ones to its left. */
export function EntropyBoxes() {
  const { held, isStale } = useShownResult();
  const history = useHistory((state) => state.results);
  if (!held) return null;
  const { analysis, asked, isEstimate } = held;
  const results = isEstimate ? withResult(history, asked, analysis) : history;
  const currentLook = isEstimate ? 'estimate' : undefined;
  const groups = results.map(
    ({ label, analysis }, index): BoxGroup => ({
      label: results.length === 1 ? 'Now' : label,
      boxes: [{ ...analysis, look: index < results.length - 1 ? 'earlier' : currentLook }],
    }),
  );
  return (
    <Piece isStale={isStale}>
      <Chart
        title="Entropy, change by change"
        caption={WHISKER_RULE}
        provenance={`Last box: ${provenanceOf(asked)}`}
        heightRem={14}
        table={() => boxTable({ groups })}
      >
        {(canvas) => <BoxPlot {...canvas} groups={groups} />}
      </Chart>
    </Piece>
  );
}
