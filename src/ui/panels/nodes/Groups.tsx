import { Download } from 'lucide-react';
import { useState } from 'react';
import { counted, formatCount } from '../../../engine/format';
import type { Topology } from '../../../engine/graph/topology';
import { formatValue, nodeColumns } from '../../../engine/nodes/columns';
import type { NodeFacts } from '../../../engine/nodes/facts';
import { groupingsOf, groupRows, type RankedGroup } from '../../../engine/nodes/groups';
import { rowsTakingPart, usualOrder } from '../../../engine/nodes/rows';
import { filterOf, filterRule } from '../../../engine/scenario/adversaries';
import type { Settings } from '../../../engine/schemes/settings';
import { groupsCsv } from '../../../report/results/nodeTable';
import { provenanceOf } from '../../../report/results/provenance';
import { rankGroups } from '../../../workers/jobs/rankGroups';
import { Button, download, IconButton, Note, Select } from '../../kit/controls';
import { Fading } from '../../kit/layout/Section';
import { type JobView, Query, StatusLine, useQuery } from '../../workspace/jobs';
import { fileName } from '../../workspace/persistence/saveFile';
import { pool } from '../../workspace/pool';
import { useShownResult } from '../../workspace/queries/analysis';
import type { NodeColumns } from '../../workspace/queries/nodeColumns';
import { useScenario, useWorkspace } from '../../workspace/workspace';
import styles from './nodes.module.css';

interface Asked {
  topology: Topology;
  facts: NodeFacts;
  settings: Settings;
  by: string;
  limit: number;
}

const FIRST_GROUPS = 20;

const groupsQuery = new Query<Asked, { ranked: RankedGroup[]; count: number }>(
  async ({ by, limit, ...asked }, { signal, onProgress, showSoon }) => {
    const { topology, facts } = asked;
    const rows = usualOrder(rowsTakingPart(facts), facts, topology.ids);
    const groups = groupRows(rows, by, nodeColumns({ topology, facts }));
    const ranked = await rankGroups(
      pool,
      asked,
      { groups, limit },
      {
        signal,
        onProgress({ ranked, ...progress }) {
          onProgress(progress);
          if (ranked) showSoon(() => ({ ranked, count: groups.length }));
        },
      },
    );
    return { ranked, count: groups.length };
  },
  3,
);

interface GroupsProps {
  table: NodeColumns;
  /** The work that fills the table in. */
  job: JobView<unknown>;
  groupBy: string | null;
  setGroupBy(by: string): void;
  showGroup(filter: string): void;
}

/** Subnets, or the nodes that share an attribute, ranked by what each would see alone. */
export function Groups({ table, job, groupBy, setGroupBy, showGroup }: GroupsProps) {
  const { topology, facts, columns } = table;
  const workspace = useWorkspace();
  const { settings, adversaries } = useScenario();
  const result = useShownResult().shown;
  const [limit, setLimit] = useState(FIRST_GROUPS);
  const groupings = groupingsOf(columns);
  const by = (groupings.find(({ value }) => value === groupBy) ?? groupings.at(0))?.value;
  const asked = by === undefined ? null : { topology, facts, settings, by, limit };
  // A worker holds one set of adversaries at a time, so two passes at once would slow each other.
  const isBusy = job.status === 'running' || job.status === 'waiting';
  const groups = useQuery(
    groupsQuery,
    asked && isBusy && !groupsQuery.known(asked) ? 'waiting' : asked,
  );
  if (by === undefined) {
    return (
      <div className={`${styles.body} ${styles.padded}`}>
        <Note>
          This network has no addresses or attributes to group by. Open it together with a table of
          nodes that gives each, say, a country or a hosting company.
        </Note>
      </div>
    );
  }
  const { ranked = [], count = 0 } = groups.shown?.value ?? {};
  const exportGroups = () => {
    if (!result) return;
    const about = `Each group as the only adversary. ${provenanceOf({ ...result.asked, settings, adversaries: [] })}`;
    download(fileName(workspace.now(), '-groups.csv'), new Blob([groupsCsv(ranked, about)]));
  };
  return (
    <>
      <div className={styles.tools}>
        <Select label="Group by" value={by} options={groupings} onChange={setGroupBy} />
        <IconButton
          label="Export the groups as CSV"
          icon={Download}
          disabled={groups.status !== 'done' || !result}
          onClick={exportGroups}
        />
      </div>
      <div className={styles.body}>
        <Fading isStale={groups.isStale}>
          <table aria-label="Groups" className={styles.groups} inert={groups.isStale}>
            <thead>
              <tr>
                <th scope="col">Group</th>
                <th scope="col">Nodes</th>
                <th scope="col">Sees alone</th>
                <th scope="col">Adversary</th>
              </tr>
            </thead>
            <tbody>
              {ranked.map(({ name, filter, members, intercepted }) => (
                <tr key={filter}>
                  <th scope="row">
                    <button type="button" title="List its nodes" onClick={() => showGroup(filter)}>
                      <bdi>{name}</bdi>
                    </button>
                  </th>
                  <td>{formatCount(members.length)}</td>
                  <td>
                    <span aria-hidden className={styles.bar}>
                      <span style={{ width: `${100 * intercepted}%` }} />
                    </span>
                    <span className={styles.share}>
                      {formatValue({ format: 'share' }, intercepted)}
                    </span>
                  </td>
                  <td>
                    <input
                      type="radio"
                      aria-label={`Make ${name} the adversary`}
                      checked={filterOf(adversaries) === filter}
                      onChange={() => workspace.change({ adversaries: filterRule(filter) })}
                    />
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        </Fading>
      </div>
      <div className={styles.foot}>
        {groups.status === 'done' && (
          <p role="status" aria-label="Groups ranked">
            {ranked.length < count && `The first ${formatCount(ranked.length)} of `}
            {counted(count, 'group')}, by the share that each would intercept alone.
          </p>
        )}
        {groups.status === 'done' && ranked.length < count && (
          <Button onClick={() => setLimit(2 * limit)}>Rank more</Button>
        )}
        <div className={styles.working}>
          <StatusLine job={groups} doing="Ranking groups" />
        </div>
      </div>
    </>
  );
}
