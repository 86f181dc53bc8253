import { useEffect, useState } from 'react';
import { counted, formatCount } from '../../../engine/format';
import type { AnalysisProgress } from '../../../workers/jobs/analyze';
import { Badge, Button, Note, ProgressBar } from '../../kit/controls';
import { useAnalysis } from '../../workspace/analysisStore';
import { cancelAnalysis, restartAnalysis } from '../../workspace/followAnalysis';
import { useNetwork } from '../network/networkStore';
import styles from './answer.module.css';

const STAGES = {
  routes: 'Finding routes',
  adversaries: 'Choosing adversaries',
  analysis: 'Analysing',
};
const LONG_SECONDS = 5;
const LARGE_BYTES = 200e6;
const LINGER_MS = 70;

/** One line of constant height: exact, an estimate, or what is being done. */
export function RunStatus() {
  const { status, analysis, progress, error } = useAnalysis();
  const hasNoNetwork = useNetwork((state) => state.error !== null);
  const exact = useLingering(status === 'exact' ? analysis : null);

  if (exact) {
    return (
      <div className={styles.status} aria-busy={status !== 'exact'}>
        <Badge tone={exact.sampled ? 'warning' : 'accent'}>
          {exact.sampled ? 'Simulated' : 'Exact'}
        </Badge>
        <span>
          {counted(exact.adversaries.length, 'adversary', 'adversaries')},{' '}
          {counted(exact.honest, 'honest node')}
        </span>
      </div>
    );
  }
  if (status === 'waiting' && hasNoNetwork)
    return <Note tone="warning">There is no result, as the network did not load.</Note>;
  if (status === 'failed' || status === 'cancelled') {
    return (
      <>
        <div className={styles.status}>
          <Badge>{status === 'failed' ? 'No result' : 'Cancelled'}</Badge>
          <Button onClick={restartAnalysis}>Run again</Button>
        </div>
        {error && <Note tone="error">{error}</Note>}
      </>
    );
  }
  const doing =
    status === 'waiting' ? 'Loading the network' : STAGES[progress?.stage ?? 'analysis'];
  return (
    <div className={styles.status}>
      <Badge tone="warning">{status === 'estimate' ? 'Estimate' : 'Updating'}</Badge>
      <span>{costOf(progress) ?? `${doing}…`}</span>
      {status !== 'waiting' && (
        <Button variant="quiet" onClick={cancelAnalysis}>
          Cancel
        </Button>
      )}
      <ProgressBar label={doing} done={progress?.done ?? 0} />
    </div>
  );
}

/** Outlasts the value by a few frames, so that a quick run never flashes a progress bar. */
function useLingering<Value>(value: Value | null): Value | null {
  const [lingering, setLingering] = useState(value);
  useEffect(() => {
    if (value) return setLingering(value);
    const timer = setTimeout(() => setLingering(null), LINGER_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return value ?? lingering;
}

function costOf(progress: AnalysisProgress | null): string | null {
  if (progress?.stage !== 'routes') return null;
  const { seconds, bytes } = progress;
  if (seconds < LONG_SECONDS && bytes < LARGE_BYTES) return null;
  const time = seconds < 100 ? `${formatCount(seconds)} s` : `${formatCount(seconds / 60)} min`;
  return `Routes: ≈${time} of CPU, ${formatCount(bytes / 1e6)} MB`;
}
