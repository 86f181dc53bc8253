import { ArrowUpRight } from 'lucide-react';
import type { MeasureName } from '../../../engine/sweeps/measurement';
import {
  describeTypicalTrace,
  type Findings,
  MEASURE_WORDS,
} from '../../../report/sweeps/findings';
import {
  describeStatistic,
  isRough,
  STATISTICS,
  type StatisticName,
} from '../../../report/sweeps/statistics';
import { Button, Note } from '../../kit/controls';
import { TABS } from '../../workspace/route';
import styles from './experiments.module.css';
import { openCell, tabOf } from './ownScenario';

interface CellSummaryProps {
  measure: MeasureName;
  /** Statistics that go before the measure's own. */
  first: StatisticName[];
  cell?: Findings['cells'][number];
}

/** The picked box or point in figures, and the way to look into it. */
export function CellSummary({ measure, first, cell }: CellSummaryProps) {
  const { mark, leading } = MEASURE_WORDS[measure];
  const tab = TABS[tabOf({ measure })];
  const outcome = cell?.outcome;
  const typical = outcome && describeTypicalTrace(outcome);
  return (
    <section aria-label="Picked result" className={styles.picked}>
      {cell ? (
        <>
          <strong>{cell.label}</strong>
          <dl>
            {[...first, ...leading].map((name) => (
              <div key={name}>
                <dt>{STATISTICS[name].label}</dt>
                <dd>
                  {outcome &&
                    isRough(outcome, name) &&
                    typeof STATISTICS[name].of(outcome) === 'number' &&
                    '≈ '}
                  {describeStatistic(STATISTICS[name], outcome)}
                </dd>
              </div>
            ))}
          </dl>
          {outcome && !outcome.error && (
            <Button variant="primary" icon={ArrowUpRight} onClick={() => openCell(cell, outcome)}>
              Open in {tab}
            </Button>
          )}
          {typical && <Note>{typical}</Note>}
        </>
      ) : (
        <p>
          Pick a {mark} to see its figures and open it in {tab}.
        </p>
      )}
    </section>
  );
}
