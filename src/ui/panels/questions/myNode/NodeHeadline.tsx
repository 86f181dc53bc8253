import type { NodeReport } from '../../../../engine/questions/nodeReport';
import { walletIdAt } from '../../../../engine/scenario/wallets';
import {
  cannotHost,
  estimateRemark,
  hostOf,
  nodeFigures,
  nodeSentence,
  othersSentence,
  PROVIDER_IS_ADVERSARY,
  providerSentence,
  walletRemark,
} from '../../../../report/results/node';
import { firstPlacementRemark } from '../../../../report/results/provenance';
import { present } from '../../../../report/results/report';
import { conditionsOf } from '../../../../report/results/setup';
import { Button, Note } from '../../../kit/controls';
import { Fading, Section } from '../../../kit/layout/Section';
import { StatusLine } from '../../../workspace/jobs';
import { useAdversaries } from '../../../workspace/queries/adversaries';
import { useAnalysis } from '../../../workspace/queries/analysis';
import { useTopology } from '../../../workspace/queries/network';
import { useScenario } from '../../../workspace/workspace';
import { AnalysisStatus } from '../../answer/AnalysisStatus';
import { HeadlineView } from '../../answer/HeadlineView';
import styles from '../questions.module.css';
import {
  type AboutMyNode,
  reportQuery,
  useFollowUp,
  useMyNode,
  withoutProvider,
} from './useMyNode';

/** The node's own result, in the place that the network's has in other views. */
export default function NodeHeadline() {
  const { node, name, isMissing, isAdversary, job, shown } = useMyNode();
  const { toggle } = useAdversaries();
  const topology = useTopology();
  const isOwnTurn = useAnalysis().status === 'done' && !['done', 'idle'].includes(job.status);
  const provider = topology && node !== null && providerSentence(topology, node);
  const sentence =
    shown &&
    nodeSentence(
      shown.input.node,
      shown.value,
      shown.input.asked.topology,
      shown.input.asked.settings,
    );
  return (
    <Section>
      {isOwnTurn ? <StatusLine job={job} doing="Following your node" /> : <AnalysisStatus />}
      {isMissing && <Missing />}
      {node !== null && isAdversary && (
        <div className={styles.row}>
          <Note>{name} is one of the adversaries.</Note>
          <Button onClick={() => toggle(node)}>Make it honest</Button>
        </div>
      )}
      {provider && <p className={styles.lead}>{provider}</p>}
      <p role="status" aria-label="My node" className="visually-hidden">
        {!job.isStale && sentence}
      </p>
      {shown && sentence && (
        <Fading isStale={job.isStale}>
          <HeadlineView
            sentence={sentence}
            figures={nodeFigures(shown.value, shown.input.asked.settings)}
            isEstimate={false}
          />
          <BesideProvider about={shown.input} />
          <Remarks about={shown.input} report={shown.value} />
        </Fading>
      )}
    </Section>
  );
}

/** With the provider among the adversaries, the figures only repeat what it knows. */
function BesideProvider({ about }: { about: AboutMyNode }) {
  const { toggle } = useAdversaries();
  const input = withoutProvider(about);
  const job = useFollowUp(reportQuery, input);
  const host = hostOf(about.asked.topology, about.node);
  if (!input || host === undefined) return null;
  const others =
    job.isStale || !job.value
      ? 'Working out what the others learn without it…'
      : othersSentence(job.value);
  return (
    <div className={styles.row}>
      <Note>
        {job.status === 'failed' ? PROVIDER_IS_ADVERSARY : `${PROVIDER_IS_ADVERSARY} ${others}`}
      </Note>
      <Button onClick={() => toggle(host)}>Leave it out</Button>
    </div>
  );
}

function Missing() {
  const { additions, focus, settings } = useScenario();
  const topology = useTopology();
  const wallet = additions
    .filter((one) => one.kind === 'wallet')
    .find(({ host }) => walletIdAt(host) === focus.myNode?.id);
  if (wallet && topology)
    return <Note tone="warning">{cannotHost(topology, wallet.host, settings)}</Note>;
  return <Note>{focus.myNode?.name} is not in this network.</Note>;
}

function Remarks({ about, report }: { about: AboutMyNode; report: NodeReport<string> }) {
  const { node, asked } = about;
  const { topology, settings } = asked;
  const placement = firstPlacementRemark(asked);
  const remarks = present(
    estimateRemark(report),
    walletRemark(topology, node, settings),
    ...conditionsOf(topology, settings),
  );
  return (
    <>
      {placement && <Note tone="warning">{placement}</Note>}
      {remarks.length > 0 && <Note>{remarks.join(' ')}</Note>}
    </>
  );
}
