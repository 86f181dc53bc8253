import { useMemo } from 'react';
import { formatCount } from '../../../engine/format';
import type { Topology } from '../../../engine/graph/topology';
import type { Participation } from '../../../engine/nodes/overview';
import { rowsTakingPart } from '../../../engine/nodes/rows';
import { routingOf } from '../../../engine/schemes/registry';
import type { Settings } from '../../../engine/schemes/settings';
import {
  distributionsOf,
  participationSentence,
  reasonsTable,
} from '../../../report/results/networkOverview';
import { provenanceOfPlacement } from '../../../report/results/provenance';
import { BarsPlot, Chart } from '../../kit/charts';
import { Note } from '../../kit/controls';
import { Fading } from '../../kit/layout/Section';
import { Query, useQuery } from '../../workspace/jobs';
import { pool } from '../../workspace/pool';
import { useShownResult } from '../../workspace/queries/analysis';
import type { NodeColumns } from '../../workspace/queries/nodeColumns';
import { useScenario } from '../../workspace/workspace';
import styles from './nodes.module.css';

const participationQuery = new Query<{ topology: Topology; routing: Settings }, Participation>(
  ({ topology, routing }, { signal }) =>
    pool.run('nodes.participation', topology, routing, { signal }),
);

/** What of the network takes part, and how its nodes differ. */
export function Overview({ table }: { table: NodeColumns }) {
  const { topology, facts, columns } = table;
  const routing = routingOf(useScenario((scenario) => scenario.settings));
  const { shown, isStale, message } = useQuery(participationQuery, { topology, routing });
  const asked = useShownResult().shown?.asked;
  const distributions = useMemo(
    () => distributionsOf(columns, rowsTakingPart(facts)),
    [columns, facts],
  );
  return (
    <div className={`${styles.body} ${styles.overview}`}>
      {message && <Note tone="error">{message}</Note>}
      {shown && (
        <Fading isStale={isStale}>
          <Reasons counts={shown.value} />
        </Fading>
      )}
      {distributions.map(({ column, title, bins }) => (
        <Fading key={title} isStale={column.isStale}>
          <Chart
            title={title}
            provenance={asked && provenanceOfPlacement(asked)}
            heightRem={10}
            table={() => ({
              columns: [column.label, 'Nodes'],
              rows: bins.map(({ label, nodes }) => [label, nodes]),
            })}
          >
            {(canvas) => (
              <BarsPlot
                {...canvas}
                bars={bins.map(({ label, nodes }) => ({ label, value: nodes }))}
                format={formatCount}
              />
            )}
          </Chart>
        </Fading>
      ))}
    </div>
  );
}

function Reasons({ counts }: { counts: Participation }) {
  const { columns, rows, footnote } = reasonsTable(counts);
  return (
    <div className={styles.reasons}>
      <h2>{participationSentence(counts)}</h2>
      {rows.length > 0 && (
        <>
          <table aria-label="What is left out">
            <thead>
              <tr>
                {columns.map((name) => (
                  <th key={name} scope="col">
                    {name}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {rows.map(([reason, nodes, directions]) => (
                <tr key={reason}>
                  <th scope="row">{reason}</th>
                  <td>{nodes}</td>
                  <td>{directions}</td>
                </tr>
              ))}
            </tbody>
          </table>
          <Note>{footnote}</Note>
        </>
      )}
    </div>
  );
}
