import { useCallback } from 'react';
import { formatShare } from '../../../engine/format';
import {
  LINKED_PARAMETERS,
  type LinkedResult,
  type LinkedStep,
} from '../../../engine/questions/linked';
import { linkedAssumptions, linkedSentence } from '../../../report/results/linked';
import { linkTransactions } from '../../../workers/jobs/questions';
import { Chart, LinePlot, type LineSeries } from '../../kit/charts';
import { Note, ParameterField, ProgressBar } from '../../kit/controls';
import { pool } from '../../workspace/pool';
import { Piece, useHeld } from '../answer/Piece';
import { provenanceOf, useShownResult } from '../answer/shownResult';
import styles from './advice.module.css';
import { useAdvice } from './adviceStore';
import { type Inspector, useInspected } from './useInspected';

const UPDATE_MS = 400;

/** What the adversary learns when it can tell that transactions share a sender. */
export default function Linked() {
  const linked = useAdvice((state) => state.linked);
  const inspect: Inspector<LinkedResult> = useCallback(
    (inspection, signal, showEarly) => {
      let shownAt = performance.now();
      const onProgress = ({ estimate }: { estimate(): LinkedResult }) => {
        if (performance.now() < shownAt + UPDATE_MS) return;
        showEarly(estimate());
        shownAt = performance.now();
      };
      return linkTransactions(pool, inspection, linked, { signal, onProgress });
    },
    [linked],
  );
  const { value = null, isFinal, error } = useInspected(inspect);
  const { held: result, isStale } = useHeld(value);
  const asked = useShownResult().held?.asked;
  const assumptions =
    result &&
    asked &&
    linkedAssumptions(result, { ...linked, trials: result.trials }, asked.settings);
  return (
    <>
      <Piece isStale={false}>
        {(['linked', 'missed', 'trials'] as const).map((name) => (
          <ParameterField
            key={name}
            parameter={LINKED_PARAMETERS[name]}
            value={linked[name]}
            onChange={(next) => useAdvice.setState({ linked: { ...linked, [name]: next } })}
          />
        ))}
        {error ? (
          <Note tone="error">{error}</Note>
        ) : (
          <ProgressBar
            label="Simulating senders"
            done={isFinal ? 1 : (value?.trials ?? 0) / linked.trials}
          />
        )}
      </Piece>
      {assumptions && !error && (
        <Piece isStale={isStale}>
          <p role="status" aria-label="Linked result" aria-busy={!isFinal} className={styles.lead}>
            {linkedSentence(result, linked, asked.settings)}
          </p>
          {result.steps.length > 0 && (
            <Curves
              steps={result.steps}
              provenance={`${assumptions.join(' ')} ${provenanceOf(asked)}`}
            />
          )}
          {result.steps.length > 0 && <Note>{assumptions.join(' ')}</Note>}
        </Piece>
      )}
    </>
  );
}

function Curves({ steps, provenance }: { steps: LinkedStep[]; provenance: string }) {
  const curve = (
    name: string,
    of: (step: LinkedStep) => [number, number],
    most = Infinity,
  ): LineSeries => ({
    name,
    points: steps.map((step) => {
      const [y, margin] = of(step);
      return {
        x: step.transactions,
        y,
        band: [Math.max(0, y - margin), Math.min(most, y + margin)],
      };
    }),
  });
  const table = () => ({
    columns: ['Linked', 'Mean (bits)', '± (bits)', 'Median (bits)', 'Named', '± (named)'],
    rows: steps.map(({ transactions, entropy, meanMargin, named, namedMargin }) => [
      transactions,
      entropy.mean,
      meanMargin,
      entropy.median,
      named,
      namedMargin,
    ]),
  });
  const x = { label: 'Linked transactions' };
  const frame = { provenance, table, heightRem: 11, caption: 'The band is the 95% margin.' };
  const entropy = curve('Mean entropy', (step) => [step.entropy.mean, step.meanMargin]);
  const named = curve('Named', (step) => [step.named, step.namedMargin], 1);
  return (
    <>
      <Chart title="Entropy as transactions are linked" {...frame}>
        {(canvas) => (
          <LinePlot {...canvas} series={[entropy]} x={x} y={{ label: 'Mean entropy (bits)' }} />
        )}
      </Chart>
      <Chart title="Share that is named" {...frame}>
        {(canvas) => (
          <LinePlot
            {...canvas}
            series={[named]}
            x={x}
            y={{ label: 'Named', domain: [0, 1], format: (share) => formatShare(share, 0) }}
          />
        )}
      </Chart>
    </>
  );
}
