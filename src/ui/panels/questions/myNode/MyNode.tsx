import { hasFeePolicies } from '../../../../engine/graph/topology';
import type { NodeReport } from '../../../../engine/questions/nodeReport';
import { schemeOf } from '../../../../engine/schemes/registry';
import {
  CLIENTS_QUESTION,
  COVER_QUESTION,
  hostOf,
  payeesQuestion,
  WATCHERS_QUESTION,
} from '../../../../report/results/node';
import { Disclosure } from '../../../kit/controls';
import { Fading, Section } from '../../../kit/layout/Section';
import { useScenario } from '../../../workspace/workspace';
import { Headline } from '../../answer/Headline';
import styles from '../questions.module.css';
import { Clients } from './Clients';
import { CoverCharts } from './CoverCharts';
import { NodeChooser } from './NodeChooser';
import { Payees } from './Payees';
import { ReportExport } from './ReportExport';
import { Suggestions } from './Suggestions';
import { type AboutMyNode, useMyNode } from './useMyNode';
import { Watchers } from './Watchers';

/** An operator's questions. The node's own result is `NodeHeadline`, and the network's comes last. */
export default function MyNode() {
  const { name, job, shown } = useMyNode();
  return (
    <>
      <NodeChooser />
      {shown && <Questions about={shown.input} report={shown.value} isStale={job.isStale} />}
      {name !== undefined && (
        <Headline
          heading={<h2 className={styles.heading}>The whole network</h2>}
          areConditionsStated={Boolean(shown)}
        />
      )}
    </>
  );
}

interface QuestionsProps {
  about: AboutMyNode;
  report: NodeReport<string>;
  isStale: boolean;
}

/** A folded question is not worked out until it is opened. */
function Questions({ about, report, isStale }: QuestionsProps) {
  const hasPayees = useScenario(({ focus }) => focus.pays.length > 0);
  const { topology, settings } = about.asked;
  const { sourceRouted } = schemeOf(settings).capabilities;
  const current = isStale ? null : report;
  return (
    <>
      <Section>
        {sourceRouted && hasFeePolicies(topology) && (
          <Disclosure summary={CLIENTS_QUESTION}>
            <Clients about={about} />
          </Disclosure>
        )}
        {sourceRouted && (
          <Disclosure summary={payeesQuestion(settings)} defaultOpen={hasPayees}>
            <Payees about={about} />
          </Disclosure>
        )}
        <Disclosure summary={WATCHERS_QUESTION} defaultOpen={sourceRouted}>
          <Watchers about={about} />
        </Disclosure>
        <Disclosure summary={COVER_QUESTION} defaultOpen={!sourceRouted}>
          <Fading isStale={isStale}>
            <CoverCharts {...{ about, report }} />
          </Fading>
        </Disclosure>
        <ReportExport about={about} report={current} />
      </Section>
      {sourceRouted && !hostOf(topology, about.node) && (
        <Suggestions node={about.node} now={current} isSeen={report.entropy !== null} />
      )}
    </>
  );
}
