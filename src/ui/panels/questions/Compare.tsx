import { Pin, PinOff } from 'lucide-react';
import { formatBits, formatShare } from '../../../engine/format';
import { BoxPlot } from '../../../report/figures/BoxPlot';
import { changesBetween, differencesBetween, type Side } from '../../../report/results/comparison';
import { boxTable, Chart } from '../../kit/charts';
import { Button, Note } from '../../kit/controls';
import { Piece } from '../answer/Piece';
import { provenanceOf, useShownResult } from '../answer/shownResult';
import styles from './advice.module.css';
import { useAdvice } from './adviceStore';

/** A pinned result beside the current one. */
export default function Compare() {
  const pinned = useAdvice((state) => state.pinned);
  const { held, isStale } = useShownResult();
  const current: Side | null = held && {
    network: held.asked.networkTitle,
    settings: held.asked.settings,
    result: held.analysis,
  };
  const isFinal = !isStale && !held?.isEstimate;
  return (
    <>
      <Piece isStale={false}>
        <div className={styles.row}>
          <Button
            variant={pinned ? 'plain' : 'primary'}
            icon={Pin}
            disabled={!isFinal}
            onClick={() => useAdvice.setState({ pinned: current })}
          >
            {pinned ? 'Pin this one instead' : 'Pin this result'}
          </Button>
          {pinned && (
            <Button
              variant="quiet"
              icon={PinOff}
              onClick={() => useAdvice.setState({ pinned: null })}
            >
              Unpin
            </Button>
          )}
        </div>
        {!pinned && (
          <Note>Pin the result, then change the network, the scheme or the adversaries.</Note>
        )}
      </Piece>
      {pinned && current && held && (
        <Piece isStale={!isFinal}>
          <SideBySide before={pinned} after={current} provenance={provenanceOf(held.asked)} />
        </Piece>
      )}
    </>
  );
}

const share = (value: number | null) => (value === null ? '–' : formatShare(value));
const FIGURES: Record<string, (result: Side['result']) => string> = {
  Adversaries: ({ adversaries }) => String(adversaries.length),
  Intercepted: ({ intercepted }) => share(intercepted),
  Identified: ({ identified }) => share(identified),
  'Best guess': ({ bestGuess }) => share(bestGuess),
  'Median entropy': ({ entropy }) => (entropy ? formatBits(entropy.median) : '–'),
};

function SideBySide({
  before,
  after,
  provenance,
}: {
  before: Side;
  after: Side;
  provenance: string;
}) {
  const changes = changesBetween(before, after).join('; ');
  const groups = [
    { label: 'Pinned', boxes: [{ ...before.result, look: 'earlier' as const }] },
    { label: 'Now', boxes: [after.result] },
  ];
  return (
    <>
      <p className={styles.lead}>{changes || 'The settings and the adversaries are as pinned.'}</p>
      <ul aria-label="Differences" className={styles.differences}>
        {differencesBetween(before, after).map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
      <Chart
        title="Pinned and now"
        provenance={`Now: ${provenance} Changed since the pin: ${changes || 'nothing'}.`}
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
          {Object.entries(FIGURES).map(([name, of]) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              <td>{of(before.result)}</td>
              <td>{of(after.result)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
