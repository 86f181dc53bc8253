import { counted } from '../../../engine/format';
import { describeWait } from '../../../workers/jobs/sweepRun';
import { Badge, Button, ProgressBar } from '../../kit/controls';
import styles from './experiments.module.css';
import type { SweepRunView } from './useSweepRun';

/** One line of constant height: what is being done, or how the sweep ended. */
export function SweepStatus({ run }: { run: SweepRunView }) {
  const { status, outcomes, progress } = run;
  const finished = outcomes.filter((outcome) => outcome?.status === 'done').length;
  const isWhole = finished === outcomes.length;
  const isRunning = status === 'running' && !isWhole;
  const tally = isWhole
    ? counted(finished, 'result')
    : `${finished} of ${counted(outcomes.length, 'result')}`;
  const wait = progress && describeWait(progress);
  const words = {
    running: 'Running',
    waiting: 'Waiting',
    cancelled: 'Cancelled',
    done: 'Incomplete',
  };
  return (
    <div className={styles.status}>
      <span role="status" aria-label="Sweep">
        <Badge tone={isWhole ? 'accent' : 'warning'}>{isWhole ? 'Finished' : words[status]}</Badge>
      </span>
      <p>
        {isRunning ? `${progress?.doing ?? 'Starting'}…` : tally}
        {isRunning && wait && <strong> {wait}</strong>}
      </p>
      {outcomes.some((outcome) => outcome?.synthetic) && <Badge tone="warning">Synthetic</Badge>}
      {!isWhole && status !== 'waiting' && (
        <Button variant="quiet" onClick={isRunning ? run.cancel : run.resume}>
          {{ running: 'Cancel', cancelled: 'Resume', done: 'Try again' }[status]}
        </Button>
      )}
      {isRunning && <ProgressBar label="Sweep progress" done={progress?.done ?? 0} />}
    </div>
  );
}
