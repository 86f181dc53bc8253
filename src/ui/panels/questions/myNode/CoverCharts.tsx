import { formatShare } from '../../../../engine/format';
import type { NodeReport } from '../../../../engine/questions/nodeReport';
import { BoxPlot } from '../../../../report/figures/BoxPlot';
import { aboutCover, aboutRelays } from '../../../../report/results/node';
import { provenanceOfPlacement } from '../../../../report/results/provenance';
import { BarsPlot, boxTable, Chart } from '../../../kit/charts';
import { useShownResult } from '../../../workspace/queries/analysis';
import { useNodeName } from '../../../workspace/queries/nodeNames';
import type { AboutMyNode } from './useMyNode';

/** The node's entropy beside everyone's, who hides it, and which adversaries learn most. */
export function CoverCharts({ about, report }: { about: AboutMyNode; report: NodeReport<string> }) {
  const analysis = useShownResult().shown?.analysis;
  const nameOf = useNodeName();
  if (!analysis) return null;
  const name = nameOf(about.node);
  const provenance = `${name}; ${provenanceOfPlacement(about.asked)}`;
  const groups = [
    { label: 'Everyone', boxes: [{ ...analysis, look: 'earlier' as const }] },
    { label: name, boxes: [{ ...report, ceilingBits: analysis.ceilingBits }] },
  ];
  return (
    <>
      <Chart
        title="Its own entropy"
        provenance={provenance}
        heightRem={12}
        table={() => boxTable({ groups })}
      >
        {(canvas) => <BoxPlot {...canvas} groups={groups} />}
      </Chart>
      <Ranking
        title="Who hides it"
        caption={aboutCover(name)}
        rows={report.cover.map((one) => ({ label: nameOf(one.node), value: one.probability }))}
        provenance={provenance}
      />
      <Ranking
        title="Which adversaries learn most"
        caption={aboutRelays(name, report)}
        rows={report.relays.map((one) => ({
          label: `${nameOf(one.node)} (${formatShare(one.intercepted, 0)})`,
          value: one.suspicion,
        }))}
        provenance={provenance}
      />
    </>
  );
}

interface RankingProps {
  title: string;
  caption: string;
  provenance: string;
  rows: { label: string; value: number }[];
}

function Ranking({ rows, ...chart }: RankingProps) {
  if (rows.length === 0) return null;
  const table = () => ({
    columns: ['Node', 'Probability'],
    rows: rows.map((row) => [row.label, row.value]),
  });
  return (
    <Chart {...chart} heightRem={Math.max(4.5, 1.4 * rows.length)} table={table}>
      {(canvas) => <BarsPlot {...canvas} bars={rows} rows={3} />}
    </Chart>
  );
}
