import { MousePointerClick } from 'lucide-react';
import { useCallback, useMemo, useState } from 'react';
import { formatShare } from '../../../engine/format';
import { nameIn, nodesOf } from '../../../engine/graph/nodeNames';
import type { NodeReport } from '../../../engine/questions/nodeReport';
import { schemeOf } from '../../../engine/schemes/registry';
import { BoxPlot } from '../../../report/figures/BoxPlot';
import { formatSuspicion, nodeSentence } from '../../../report/results/node';
import { firstPlacementRemark, provenanceOfPlacement } from '../../../report/results/provenance';
import { reportOnNode } from '../../../workers/jobs/questions';
import { BarsPlot, boxTable, Chart } from '../../kit/charts';
import { Button, IconButton, Note } from '../../kit/controls';
import { Section } from '../../kit/layout/Section';
import { type Answered, Query } from '../../workspace/jobs';
import { pool } from '../../workspace/pool';
import { useAdversaries } from '../../workspace/queries/adversaries';
import { type Inspecting, useInspection, useShownResult } from '../../workspace/queries/analysis';
import { useTopology } from '../../workspace/queries/network';
import { useNodeName } from '../../workspace/queries/nodeNames';
import type { Overlay } from '../../workspace/screen';
import { useOverlay, useScenario, useWorkspace } from '../../workspace/workspace';
import { NodeSearch } from '../setup/NodeSearch';
import styles from './questions.module.css';
import { Suggestions } from './Suggestions';

type Subject = Inspecting<{ node: string }>;

const reportQuery = new Query<Subject, NodeReport<string>>(({ inspection, node }, { signal }) =>
  reportOnNode(pool, inspection, node, { signal }),
);

/** What the adversaries learn about one node, and what it could do about it. */
export default function MyNode() {
  const { changeFocus } = useWorkspace();
  const myNode = useScenario(({ focus }) => focus.myNode);
  const adversaries = useAdversaries();
  const topology = useTopology();
  const isMissing = Boolean(myNode && topology && nodesOf(topology, [myNode.id]).length === 0);
  const node = myNode && !isMissing ? myNode.id : null;
  const isAdversary = node !== null && adversaries.ids.includes(node);
  const [wantsToPick, setPicking] = useState<boolean | null>(null);
  const isPicking = wantsToPick ?? node === null;
  const choose = useCallback(
    (id: string) => {
      if (topology) changeFocus({ myNode: { id, name: nameIn(topology, id) } });
      setPicking(null);
    },
    [topology, changeFocus],
  );
  const honestNode = isAdversary ? null : node;
  const job = useInspection(reportQuery, honestNode === null ? null : { node: honestNode });
  const overlay = useMemo(
    (): Overlay => ({
      ...(honestNode !== null && overlayOf(honestNode, job.value)),
      picker: isPicking ? { hint: 'Click your node', onPick: choose } : null,
    }),
    [honestNode, job.value, isPicking, choose],
  );
  useOverlay('page', overlay);

  return (
    <>
      <Section>
        <div className={styles.row}>
          <NodeSearch
            label="Find your node by alias or key"
            marked={node === null ? [] : [node]}
            onChoose={choose}
          />
          <IconButton
            label="Pick your node on the network"
            icon={MousePointerClick}
            aria-pressed={isPicking}
            onClick={() => setPicking(!isPicking)}
          />
        </div>
        {node === null && (
          <Note>
            {isMissing && `${myNode?.name} is not in this network. `}
            Search for a node, or click one, to see how exposed it is.
          </Note>
        )}
        {node !== null && isAdversary && (
          <div className={styles.row}>
            <Note>{myNode?.name} is one of the adversaries.</Note>
            <Button onClick={() => adversaries.toggle(node)}>Make it honest</Button>
          </div>
        )}
      </Section>
      {job.message && (
        <Section>
          <Note tone="warning">{job.message}</Note>
        </Section>
      )}
      {job.shown?.input.node === node && <Report {...job.shown} isStale={job.isStale} />}
    </>
  );
}

/** Marks the node, and shades those that share the suspicion when it is seen. */
function overlayOf(node: string, report?: NodeReport<string>): Overlay {
  const suspects = report?.entropy
    ? [{ node, probability: report.suspicion / report.intercepted }, ...report.cover]
    : [];
  return {
    marks: [{ node, tone: 'success', caption: 'my node' }],
    posterior: suspects.sort((a, b) => b.probability - a.probability),
  };
}

function Report(props: Answered<Subject, NodeReport<string>> & { isStale: boolean }) {
  const { input, value: report, isStale } = props;
  const { node, asked } = input;
  const analysis = useShownResult().shown?.analysis;
  const nameOf = useNodeName();
  if (!analysis) return null;
  const name = nameOf(node);
  const provenance = `${name}; ${provenanceOfPlacement(asked)}`;
  const placementRemark = firstPlacementRemark(asked);
  const groups = [
    { label: 'Everyone', boxes: [{ ...analysis, look: 'earlier' as const }] },
    { label: name, boxes: [{ ...report, ceilingBits: analysis.ceilingBits }] },
  ];
  return (
    <>
      <Section isStale={isStale}>
        <p role="status" aria-label="My node" className={styles.lead}>
          {nodeSentence(name, report, asked.settings)}
        </p>
        {placementRemark && <Note>{placementRemark}</Note>}
        <Chart
          title="Its own entropy"
          provenance={provenance}
          heightRem={12}
          table={() => boxTable({ groups })}
        >
          {(canvas) => <BoxPlot {...canvas} groups={groups} />}
        </Chart>
      </Section>
      {schemeOf(asked.settings).capabilities.sourceRouted && (
        <Suggestions node={node} now={isStale ? null : report} isSeen={report.entropy !== null} />
      )}
      <Ranking
        title="Who hides it"
        caption={`When ${name} is seen, the mean probability that falls on each other node.`}
        rows={report.cover.map((one) => ({ label: nameOf(one.node), value: one.probability }))}
        {...{ provenance, isStale }}
      />
      <Ranking
        title="Which adversaries learn most"
        caption={`The suspicion that each earns as the nearest adversary, with the share that it sees. Suspicion is the mean probability put on ${name}: ${formatSuspicion(report.suspicion)} in all.`}
        rows={report.relays.map((one) => ({
          label: `${nameOf(one.node)} (${formatShare(one.intercepted, 0)})`,
          value: one.suspicion,
        }))}
        {...{ provenance, isStale }}
      />
    </>
  );
}

interface RankingProps {
  title: string;
  caption: string;
  provenance: string;
  rows: { label: string; value: number }[];
  isStale: boolean;
}

function Ranking({ rows, isStale, ...chart }: RankingProps) {
  if (rows.length === 0) return null;
  const table = () => ({
    columns: ['Node', 'Probability'],
    rows: rows.map((row) => [row.label, row.value]),
  });
  return (
    <Section isStale={isStale}>
      <Chart {...chart} heightRem={Math.max(4.5, 1.4 * rows.length)} table={table}>
        {(canvas) => <BarsPlot {...canvas} bars={rows} rows={3} />}
      </Chart>
    </Section>
  );
}
