import { counted } from '../../../engine/format';
import { Badge, Note } from '../../kit/controls';
import { StatusLine } from '../../workspace/jobs';
import { useAnalysis } from '../../workspace/queries/analysis';
import { useGrownNetwork } from '../../workspace/queries/network';

export function AnalysisStatus() {
  const job = useAnalysis();
  const analysis = job.value?.analysis;
  const { adding } = useGrownNetwork();
  if (adding && adding.status !== 'done') return <StatusLine job={adding} doing="Adding Sybils" />;
  if (job.status === 'idle') {
    return <Note tone="warning">There is no result, as the network did not load.</Note>;
  }
  const doing = job.status === 'waiting' ? 'Loading the network' : 'Analysing';
  return (
    <StatusLine {...{ job, doing }} isEstimate={analysis !== undefined}>
      {analysis && (
        <>
          <Badge tone={analysis.sampled ? 'warning' : 'accent'}>
            {analysis.sampled ? 'Simulated' : 'Exact'}
          </Badge>
          <span>
            {counted(analysis.adversaries.length, 'adversary', 'adversaries')},{' '}
            {counted(analysis.honest, 'honest node')}
          </span>
        </>
      )}
    </StatusLine>
  );
}
