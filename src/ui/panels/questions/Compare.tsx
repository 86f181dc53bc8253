import { Pin, PinOff } from 'lucide-react';
import { BoxPlot } from '../../../report/figures/BoxPlot';
import {
  changesBetween,
  describeSide,
  differencesBetween,
  type Side,
  sideBySide,
  sideOf,
} from '../../../report/results/comparison';
import { withoutRows } from '../../../report/results/placements';
import { provenanceOf } from '../../../report/results/provenance';
import { boxTable, Chart } from '../../kit/charts';
import { Button, Note } from '../../kit/controls';
import { Section } from '../../kit/layout/Section';
import { isOver, StatusLine } from '../../workspace/jobs';
import { useShownResult } from '../../workspace/queries/analysis';
import { useOverall } from '../../workspace/queries/overall';
import { useScenario, useWorkspace } from '../../workspace/workspace';
import styles from './questions.module.css';

/** A pinned result beside the current one. */
export default function Compare() {
  const { changeFocus } = useWorkspace();
  const pinned = useScenario(({ focus }) => focus.pin);
  const additions = useScenario((scenario) => scenario.additions);
  const { shown, isStale } = useShownResult();
  const overall = useOverall(() => true);
  const isPending = overall.status !== 'done' && !isOver(overall.status);
  const current =
    shown &&
    sideOf(
      { ...shown.asked, additions },
      withoutRows({ ...shown.analysis, overall: overall.isStale ? undefined : overall.value }),
    );
  const isFinal = !isStale && !shown?.isEstimate;
  return (
    <>
      <Section>
        <div className={styles.row}>
          <Button
            variant={pinned ? 'plain' : 'primary'}
            icon={Pin}
            disabled={!isFinal || isPending}
            onClick={() => changeFocus({ pin: current })}
          >
            {pinned ? 'Pin this one instead' : 'Pin this result'}
          </Button>
          {pinned && (
            <Button variant="quiet" icon={PinOff} onClick={() => changeFocus({ pin: null })}>
              Unpin
            </Button>
          )}
        </div>
        <StatusLine job={overall} doing="Waiting for the figures above">
          <span />
        </StatusLine>
        {!pinned && (
          <Note>Pin the result, then change the network, the scheme or the adversaries.</Note>
        )}
      </Section>
      {pinned && current && shown && (
        <Section isStale={!isFinal}>
          <SideBySide
            before={pinned}
            after={current}
            isPending={isPending}
            provenance={provenanceOf(shown.asked)}
          />
        </Section>
      )}
    </>
  );
}

function SideBySide({
  before,
  after,
  isPending,
  provenance,
}: {
  before: Side;
  after: Side;
  /** Whether the figures over all transactions are still to come. */
  isPending: boolean;
  provenance: string;
}) {
  const changes = changesBetween(before, after).join('; ');
  // What the current result assumes stands under its figures, above.
  const assumed = before.conditions.join(' ');
  const groups = [
    { label: 'Pinned', boxes: [{ ...before.result, look: 'earlier' as const }] },
    { label: 'Now', boxes: [after.result] },
  ];
  return (
    <>
      <p className={styles.lead}>{changes || 'The settings and the adversaries are as pinned.'}</p>
      <ul aria-label="Differences" className={styles.differences}>
        {differencesBetween(before, after, isPending).map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
      {assumed && assumed !== after.conditions.join(' ') && <Note>Pinned: {assumed}</Note>}
      <Chart
        title="Pinned and now"
        provenance={`Pinned: ${describeSide(before)} Now: ${provenance} Changed: ${changes || 'nothing'}.`}
        heightRem={12}
        table={() => boxTable({ groups })}
      >
        {(canvas) => <BoxPlot {...canvas} groups={groups} />}
      </Chart>
      <table aria-label="Figures side by side" className={styles.table}>
        <thead>
          <tr>
            <td />
            <th scope="col">Pinned</th>
            <th scope="col">Now</th>
          </tr>
        </thead>
        <tbody>
          {sideBySide(before, after).map(([name, was, now]) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              <td>{was}</td>
              <td>{now}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
