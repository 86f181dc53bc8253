import { formatShare } from '../../../engine/format';
import {
  LINKED_PARAMETERS,
  type LinkedResult,
  type LinkedSettings,
  type LinkedStep,
} from '../../../engine/questions/linked';
import type { LinePoint } from '../../../report/figures/lineLayout';
import { linkedAssumptions, linkedSentence } from '../../../report/results/linked';
import { firstPlacementRemark, provenanceOfPlacement } from '../../../report/results/provenance';
import { linkTransactions } from '../../../workers/jobs/questions';
import { Chart, LinePlot, type LineSeries } from '../../kit/charts';
import { Badge, Note, optionsOf, ParameterField, Segmented } from '../../kit/controls';
import { Section } from '../../kit/layout/Section';
import { type Answered, Query, StatusLine } from '../../workspace/jobs';
import { pool } from '../../workspace/pool';
import { type Inspecting, useInspection } from '../../workspace/queries/analysis';
import { foreseeSteps } from '../../workspace/queries/foresee';
import { useScenario, useWorkspace } from '../../workspace/workspace';
import styles from './questions.module.css';

type Subject = Inspecting<{ linked: LinkedSettings & { node?: string } }>;

const linkedQuery = new Query<Subject, LinkedResult>(
  async ({ inspection, linked }, { signal, onProgress, showSoon }) => {
    await foreseeSteps(({ linkingSteps }) => linkingSteps(inspection, linked), {
      signal,
      onProgress,
    });
    return linkTransactions(pool, inspection, linked, {
      signal,
      onProgress(progress) {
        onProgress(progress);
        if (progress.estimate) showSoon(progress.estimate);
      },
    });
  },
);

/** What the adversary learns when it can tell that transactions share a sender. */
export default function Linked() {
  const { changeFocus } = useWorkspace();
  const linked = useScenario(({ focus }) => focus.linked);
  const myNode = useScenario(({ focus }) => focus.myNode);
  const node = useScenario(({ focus }) => (focus.linksMyNode ? focus.myNode?.id : undefined));
  const job = useInspection(linkedQuery, { linked: { ...linked, node } });
  return (
    <>
      <Section>
        {myNode ? (
          <Segmented
            label="Whose transactions"
            value={node === undefined ? 'all' : 'mine'}
            options={optionsOf({ all: "Anyone's", mine: "My node's" })}
            onChange={(whose) => changeFocus({ linksMyNode: whose === 'mine' })}
          />
        ) : (
          <Note>To follow one node, choose it under My node first.</Note>
        )}
        {(['linked', 'missed', 'trials'] as const).map((name) => (
          <ParameterField
            key={name}
            parameter={LINKED_PARAMETERS[name]}
            value={linked[name]}
            onChange={(next) => changeFocus({ linked: { ...linked, [name]: next } })}
          />
        ))}
        <StatusLine job={job} doing="Simulating senders" isEstimate={!job.isStale}>
          <Badge tone="warning">Simulated</Badge>
        </StatusLine>
      </Section>
      {job.shown && (
        <Section isStale={job.isStale}>
          <Finding {...job.shown} isFinal={job.status === 'done'} />
        </Section>
      )}
    </>
  );
}

function Finding({ input, value: result, isFinal }: Answered<Subject, LinkedResult>) {
  const { linked, asked } = input;
  const assumptions = linkedAssumptions(
    result,
    { ...linked, trials: result.trials },
    asked.settings,
  );
  return (
    <>
      <p role="status" aria-label="Linked result" aria-busy={!isFinal} className={styles.lead}>
        {linkedSentence(result, linked, asked.settings, asked.topology)}
      </p>
      {result.steps.length > 0 && (
        <>
          <Curves
            steps={result.steps}
            provenance={`${assumptions.join(' ')} ${provenanceOfPlacement(asked)}`}
          />
          <Note>
            {assumptions.join(' ')} {firstPlacementRemark(asked)}
          </Note>
        </>
      )}
    </>
  );
}

function Curves({ steps, provenance }: { steps: LinkedStep[]; provenance: string }) {
  const curve = (name: string, of: (step: LinkedStep) => Omit<LinePoint, 'x'>): LineSeries => ({
    name,
    points: steps.map((step) => ({ x: step.transactions, ...of(step) })),
  });
  const table = () => ({
    columns: [
      'Linked',
      'Mean (bits)',
      '± (bits)',
      'Median (bits)',
      'Named',
      '± (named)',
      'Low',
      'High',
    ],
    rows: steps.map((step) => [
      step.transactions,
      step.entropy.mean,
      step.meanMargin,
      step.entropy.median,
      step.named,
      step.namedMargin,
      step.namedLow,
      step.namedHigh,
    ]),
  });
  const x = { label: 'Linked transactions' };
  const frame = { provenance, table, heightRem: 11, caption: 'The band is a 95% interval.' };
  const entropy = curve('Mean entropy', ({ entropy: { mean }, meanMargin }) => ({
    y: mean,
    band: [Math.max(0, mean - meanMargin), mean + meanMargin],
  }));
  const named = curve('Named', (step) => ({
    y: step.named,
    band: [step.namedLow, step.namedHigh],
  }));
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
