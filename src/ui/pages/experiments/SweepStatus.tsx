import { counted } from '../../../engine/format';
import { Badge, Button } from '../../kit/controls';
import { StatusLine } from '../../workspace/jobs';
import type { useSweepRun } from './useSweepRun';

export function SweepStatus({ job, outcomes, isWaiting }: ReturnType<typeof useSweepRun>) {
  const finished = outcomes.filter((outcome) => outcome?.status === 'done').length;
  const isWhole = finished === outcomes.length;
  const ending = isWhole ? 'Finished' : isWaiting ? 'Waiting' : 'Incomplete';
  const words: Record<string, string> = { done: ending, cancelled: 'Cancelled', failed: 'Failed' };
  const isEstimate = outcomes.some((outcome) => outcome?.status === 'estimate');
  return (
    <div>
      <p role="status" aria-label="Sweep" className="visually-hidden">
        {words[job.status] ?? 'Running'}
      </p>
      <StatusLine job={job} doing="Starting" isEstimate={isEstimate}>
        <Badge tone={isWhole ? 'accent' : 'warning'}>{ending}</Badge>
        {outcomes.some((outcome) => outcome?.synthetic) && <Badge tone="warning">Synthetic</Badge>}
        <span>{`${isWhole ? '' : `${finished} of `}${counted(outcomes.length, 'result')}`}</span>
        {ending === 'Incomplete' && (
          <Button variant="quiet" onClick={() => job.run?.start()}>
            Try again
          </Button>
        )}
      </StatusLine>
    </div>
  );
}
