import { counted, formatCount } from '../../../engine/format';
import type { Progress } from '../../../workers/analyze';
import { Badge, Button, Note, ProgressBar } from '../../controls';
import { useNetwork } from '../../network/networkStore';
import { useAnalysis } from '../analysisStore';
import { cancelAnalysis, restartAnalysis } from '../followAnalysis';
import styles from './answer.module.css';

const STAGES = {
  routes: 'Finding routes',
  adversaries: 'Choosing adversaries',
  analysis: 'Analysing',
};
const LONG_SECONDS = 5;
const LARGE_BYTES = 200e6;

/** One line of constant height: exact, an estimate, or what is being done. */
export function RunStatus() {
  const { status, analysis, progress, error } = useAnalysis();
  const hasNoNetwork = useNetwork((state) => state.error !== null);

  if (status === 'exact' && analysis) {
    return (
      <div className={styles.status}>
        <Badge tone={analysis.sampled ? 'warning' : 'accent'}>
          {analysis.sampled ? 'Simulated' : 'Exact'}
        </Badge>
        <span>
          {counted(analysis.adversaries.length, 'adversary', 'adversaries')},{' '}
          {counted(analysis.honest, 'honest node')}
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
  const cost = costOf(progress);
  return (
    <div className={styles.status} data-busy>
      <Badge tone="warning">{status === 'estimate' ? 'Estimate' : 'Updating'}</Badge>
      <span>
        {doing}
        {cost ? `: ${cost}` : '…'}
      </span>
      {status !== 'waiting' && (
        <Button variant="quiet" onClick={cancelAnalysis}>
          Cancel
        </Button>
      )}
      <ProgressBar label={doing} done={progress?.done ?? 0} />
    </div>
  );
}

function costOf(progress: Progress | null): string | null {
  if (progress?.stage !== 'routes') return null;
  const { seconds, bytes } = progress;
  if (seconds < LONG_SECONDS && bytes < LARGE_BYTES) return null;
  const time = seconds < 100 ? `${formatCount(seconds)} s` : `${formatCount(seconds / 60)} min`;
  return `about ${time} on one core, ${formatCount(bytes / 1e6)} MB`;
}
