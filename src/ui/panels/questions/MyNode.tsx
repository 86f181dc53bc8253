import { MousePointerClick } from 'lucide-react';
import { useCallback, useEffect, useState } from 'react';
import { formatShare } from '../../../engine/format';
import { nameIn, nodesOf } from '../../../engine/graph/nodeNames';
import type { NodeReport } from '../../../engine/questions/nodeReport';
import { schemeOf } from '../../../engine/schemes/registry';
import { BoxPlot } from '../../../report/figures/BoxPlot';
import { formatSuspicion, nodeSentence } from '../../../report/results/node';
import { reportOnNode } from '../../../workers/jobs/questions';
import { BarsPlot, boxTable, Chart } from '../../kit/charts';
import { Button, IconButton, Note } from '../../kit/controls';
import { toggleAdversary, useAnalysis } from '../../workspace/analysisStore';
import { useNodeName, useTopology } from '../../workspace/nodeNames';
import { pool } from '../../workspace/pool';
import { Piece, useHeld } from '../answer/Piece';
import { provenanceOf, useShownResult } from '../answer/shownResult';
import { setOverlay } from '../graph/overlayStore';
import { NodeSearch } from '../setup/NodeSearch';
import styles from './advice.module.css';
import { useAdvice } from './adviceStore';
import { Suggestions } from './Suggestions';
import { type Inspector, useInspected } from './useInspected';

/** What the adversaries learn about one node, and what it could do about it. */
export default function MyNode() {
  const myNode = useAdvice((state) => state.myNode);
  const topology = useTopology();
  const isMissing = Boolean(myNode && topology && nodesOf(topology, [myNode.id]).length === 0);
  const node = myNode && !isMissing ? myNode.id : null;
  const isAdversary = useAnalysis(({ adversaries }) => node !== null && adversaries.includes(node));
  const [wantsToPick, setPicking] = useState<boolean | null>(null);
  const isPicking = wantsToPick ?? node === null;
  const choose = useCallback(
    (id: string) => {
      if (topology) useAdvice.setState({ myNode: { id, name: nameIn(topology, id) } });
      setPicking(null);
    },
    [topology],
  );
  useEffect(() => {
    if (!isPicking) return;
    setOverlay({ picker: { hint: 'Click your node', onPick: choose } });
    return () => setOverlay({ picker: null });
  }, [isPicking, choose]);

  return (
    <>
      <Piece isStale={false}>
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
            <Button onClick={() => toggleAdversary(node)}>Make it honest</Button>
          </div>
        )}
      </Piece>
      {node !== null && !isAdversary && <Report key={node} node={node} />}
    </>
  );
}

function Report({ node }: { node: string }) {
  const inspect: Inspector<NodeReport<string>> = useCallback(
    (inspection, signal) => reportOnNode(pool, inspection, node, { signal }),
    [node],
  );
  const { value = null, error } = useInspected(inspect);
  const { held: report, isStale } = useHeld(value);
  const overall = useShownResult().held;
  const nameOf = useNodeName();
  useEffect(() => {
    const itself = {
      node,
      probability: value?.intercepted ? value.suspicion / value.intercepted : 0,
    };
    const suspects = value?.entropy ? [itself, ...value.cover] : [];
    setOverlay({
      marks: [{ node, tone: 'success', caption: 'my node' }],
      posterior: suspects.sort((a, b) => b.probability - a.probability),
    });
    return () => setOverlay({ marks: [], posterior: null });
  }, [node, value]);

  if (error) {
    return (
      <Piece isStale={false}>
        <Note tone="warning">{error}</Note>
      </Piece>
    );
  }
  if (!report || !overall) return null;
  const { analysis, asked } = overall;
  const name = nameOf(node);
  const provenance = `${name}; ${provenanceOf(asked)}`;
  const groups = [
    { label: 'Everyone', boxes: [{ ...analysis, look: 'earlier' as const }] },
    { label: name, boxes: [{ ...report, ceilingBits: analysis.ceilingBits }] },
  ];
  return (
    <>
      <Piece isStale={isStale}>
        <p role="status" aria-label="My node" className={styles.lead}>
          {nodeSentence(name, report, asked.settings)}
        </p>
        <Chart
          title="Its own entropy"
          provenance={provenance}
          heightRem={12}
          table={() => boxTable({ groups })}
        >
          {(canvas) => <BoxPlot {...canvas} groups={groups} />}
        </Chart>
      </Piece>
      {schemeOf(asked.settings).capabilities.sourceRouted && (
        <Suggestions node={node} now={value} isSeen={report.entropy !== null} />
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
    <Piece isStale={isStale}>
      <Chart {...chart} heightRem={Math.max(4.5, 1.4 * rows.length)} table={table}>
        {(canvas) => <BarsPlot {...canvas} bars={rows} rows={3} />}
      </Chart>
    </Piece>
  );
}
