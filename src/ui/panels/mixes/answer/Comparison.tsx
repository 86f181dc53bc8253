import { counted } from '../../../../engine/format';
import type { AttackComparison } from '../../../../engine/mixes/comparison';
import {
  agreementTable,
  attackName,
  formatGain,
  gainExplanation,
} from '../../../../report/results/attackComparison';
import { attackProvenance } from '../../../../report/results/disclosure';
import { foreseeAttacks } from '../../../../workers/jobs/attackPlan';
import { compareAttacks } from '../../../../workers/jobs/compareAttacks';
import { BarsPlot, Chart, DataTable, inPercent } from '../../../kit/charts';
import { Disclosure, Note } from '../../../kit/controls';
import { Fading, Section } from '../../../kit/layout/Section';
import { after, Query, StatusLine, useQuery } from '../../../workspace/jobs';
import { pool } from '../../../workspace/pool';
import { type AttackInput, useAttack } from '../attack';
import styles from './answer.module.css';

const BAR_REM = 1.4;
const TABLE_ROW_REM = 1.7;

const comparisonQuery = new Query<AttackInput, AttackComparison>(async (input, control) => {
  await foreseeAttacks(pool, input.trace, { ...input, comparison: true }, control);
  return compareAttacks(pool, input.trace, input, control);
});

/** Folded, as it runs every attack twice. */
export function Comparison() {
  return (
    <Section>
      <Disclosure summary="Compare the attacks">
        <AllAttacks />
      </Disclosure>
    </Section>
  );
}

/** It unfolds at the foot of the answer, which is mostly below the fold. */
function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}

function AllAttacks() {
  const { job: attacking } = useAttack();
  const asked = attacking.shown?.input;
  // Which attack is chosen makes no difference here, so it must not be part of the key.
  const input = after(attacking, (): AttackInput | null =>
    asked ? { ...asked, settings: { ...asked.settings, attack: 'black-box' } } : null,
  );
  const job = useQuery(comparisonQuery, input);
  return (
    <div ref={reveal} className={styles.comparing}>
      {job.status !== 'done' && <StatusLine job={job} doing="Comparing attacks" />}
      {job.shown && (
        <Fading isStale={job.isStale}>
          <Compared input={job.shown.input} comparison={job.shown.value} />
        </Fading>
      )}
    </div>
  );
}

/** Nothing for a trace without truth. */
function ActualSuccess({
  entries,
  provenance,
}: Pick<AttackComparison, 'entries'> & { provenance: string }) {
  const bars = entries.flatMap(({ attack, actual }) =>
    actual ? { label: attackName(attack), value: actual.share } : [],
  );
  if (bars.length === 0) return null;
  return (
    <Chart
      title="Senders named correctly"
      provenance={provenance}
      heightRem={TABLE_ROW_REM * (bars.length + 1)}
      table={() => ({
        columns: ['Attack', 'Actual'],
        formats: inPercent('Actual'),
        rows: bars.map(({ label, value }) => [label, value]),
      })}
    >
      {(canvas) => <BarsPlot {...canvas} bars={bars} max={1} />}
    </Chart>
  );
}

function Compared({ input, comparison }: { input: AttackInput; comparison: AttackComparison }) {
  const { entries } = comparison;
  const bars = entries.flatMap(({ attack, heldOutBits: value }) =>
    value === null ? [] : { label: attackName(attack), value },
  );
  const { title = '', ...agreement } = agreementTable(comparison);
  const shares = [
    'Predicted',
    'Actual',
    ...entries.map(({ attack }) => `Agrees with ${attackName(attack)}`),
  ];
  const about = attackProvenance(input.source, input.settings, 'Each attack');
  const provenance = `After ${counted(input.observedRounds, 'round')}. ${about}`;
  return (
    <div className={styles.comparison}>
      <ActualSuccess entries={entries} provenance={provenance} />
      {bars.length === 0 ? (
        <Note>{gainExplanation(comparison)}</Note>
      ) : (
        <Chart
          title="Predicting unseen rounds"
          caption={gainExplanation(comparison)}
          provenance={provenance}
          heightRem={BAR_REM * (bars.length + 1)}
          table={() => ({
            columns: ['Attack', 'Bits', ...shares],
            formats: inPercent(...shares),
            rows: entries.map(({ attack, heldOutBits, predicted, actual, agreement }) => [
              attackName(attack),
              heldOutBits,
              predicted,
              actual?.share ?? null,
              ...agreement,
            ]),
          })}
        >
          {(canvas) => <BarsPlot {...canvas} bars={bars} format={formatGain} />}
        </Chart>
      )}
      <h3>{title}</h3>
      <DataTable label={title} {...agreement} />
    </div>
  );
}
