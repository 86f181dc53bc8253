import { ArrowUpRight } from 'lucide-react';
import { messageOf } from '../../../engine/errors';
import type { Outcome } from '../../../engine/sweeps/outcome';
import type { Measure } from '../../../engine/sweeps/setup';
import { formatStatistic, STATISTICS, type StatisticName } from '../../../engine/sweeps/statistics';
import type { Cell } from '../../../engine/sweeps/sweep';
import { Button, notify } from '../../kit/controls';
import styles from './experiments.module.css';
import { openCell } from './explore';

const SHOWN: Record<Measure, StatisticName[]> = {
  entropy: ['intercepted', 'median', 'mean', 'identified'],
  probing: ['accuracy', 'hiddenAccuracy'],
  disclosure: ['actual', 'predicted', 'messages'],
};

interface CellSummaryProps {
  measure: Measure;
  cell: Cell | null;
  outcome?: Outcome | null;
}

/** The picked box or point in figures, and the way to look into it. */
export function CellSummary({ measure, cell, outcome }: CellSummaryProps) {
  const tab = measure === 'disclosure' ? 'Mixes' : 'Explore';
  const open = () =>
    cell && openCell(cell.setup).catch((error) => notify(messageOf(error), { tone: 'error' }));
  return (
    <section aria-label="Picked result" className={styles.picked}>
      {cell ? (
        <>
          <strong>{cell.label}</strong>
          <dl>
            {SHOWN[measure].map((name) => (
              <div key={name}>
                <dt>{STATISTICS[name].label}</dt>
                <dd>
                  {outcome?.status === 'estimate' && '≈ '}
                  {formatStatistic(STATISTICS[name], outcome && STATISTICS[name].of(outcome))}
                </dd>
              </div>
            ))}
          </dl>
          <Button variant="primary" icon={ArrowUpRight} onClick={open}>
            Open in {tab}
          </Button>
        </>
      ) : (
        <p>
          Pick a {measure === 'entropy' ? 'box' : 'point'} to see its figures and open it in {tab}.
        </p>
      )}
    </section>
  );
}
