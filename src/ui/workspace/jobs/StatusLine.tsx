import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import { InputError } from '../../../engine/errors';
import { describeWait, type TimedProgress } from '../../../workers/forecast';
import { Badge, Button, Note, ProgressBar } from '../../kit/controls';
import type { Run } from './run';
import styles from './status.module.css';
import type { JobView } from './useJob';
import { useLingering } from './useLingering';

/** What the line needs of a job, whatever its result is. */
interface JobStatus extends Omit<JobView<unknown>, 'run'> {
  run: Pick<Run<unknown>, 'progress' | 'start' | 'cancel'> | null;
}

interface StatusLineProps {
  job: JobStatus;
  /** Said until the job reports what it is doing. */
  doing: string;
  /** Whether a provisional result is on show. */
  isEstimate?: boolean;
  /** The line once the job is done. Without it, the line goes. */
  children?: ReactNode;
}

const LINGER_MS = 100;
/** In characters. A longer phrase takes the room of the badge, which adds nothing to it. */
const LONG_PHRASE = 36;

/** How any job stands, with Cancel or Run again. It grows only where its words would be cut. */
export function StatusLine({ job, doing, isEstimate, children }: StatusLineProps) {
  const { status, run, error, message } = job;
  const isQuiet = status === 'done' || status === 'idle';
  const line = useLingering(isQuiet ? (children ?? null) : undefined, LINGER_MS);
  if (status === 'failed' || status === 'cancelled') {
    return (
      <>
        <div className={styles.status}>
          <Badge>{status === 'failed' ? 'No result' : 'Cancelled'}</Badge>
          {run && <Button onClick={() => run.start()}>Run again</Button>}
        </div>
        {message && (
          <Note tone="error">{error instanceof InputError ? message : reassuring(message)}</Note>
        )}
      </>
    );
  }
  if (line === null) return null;
  return (
    <div className={styles.status} aria-busy={!isQuiet}>
      {line ??
        (run ? (
          <Running {...{ run, doing, isEstimate }} />
        ) : (
          <Progress {...{ doing, isEstimate }} done={0} />
        ))}
    </div>
  );
}

function Running({
  run,
  doing,
  isEstimate,
}: Pick<StatusLineProps, 'doing' | 'isEstimate'> & { run: NonNullable<JobStatus['run']> }) {
  return (
    <>
      <Progress {...(useStore(run.progress) ?? { doing, done: 0 })} isEstimate={isEstimate} />
      <Button variant="quiet" onClick={() => run.cancel()}>
        Cancel
      </Button>
    </>
  );
}

function Progress({
  doing,
  done,
  secondsLeft,
  isEstimate,
}: TimedProgress & { isEstimate?: boolean }) {
  const needsRoom = !isEstimate && doing.length > LONG_PHRASE;
  return (
    <>
      <span className={needsRoom ? 'visually-hidden' : styles.badge}>
        <Badge tone="warning">{isEstimate ? 'Estimate' : 'Working'}</Badge>
      </span>
      <span className={styles.doing} title={doing}>
        <span>{doing}…</span>
        {secondsLeft && <span>{describeWait(secondsLeft)}</span>}
      </span>
      <ProgressBar label={doing} done={done} />
    </>
  );
}

/** For a fault that is not in what the user supplied. */
function reassuring(message: string): string {
  return `This failed, and your work is unchanged. If it fails again, check your connection or try something smaller. (${message.replace(/\.$/, '')}.)`;
}
