import { X } from 'lucide-react';
import { useState } from 'react';
import type { Sorting } from '../../../engine/nodes/rows';
import { IconButton, optionsOf, Segmented } from '../../kit/controls';
import { Observations } from '../../panels/answer/Observations';
import { Groups } from '../../panels/nodes/Groups';
import { NodeTable } from '../../panels/nodes/NodeTable';
import styles from '../../panels/nodes/nodes.module.css';
import { Overview } from '../../panels/nodes/Overview';
import { useDock } from '../../workspace/queries/dock';
import { useNodeColumns } from '../../workspace/queries/nodeColumns';

const TABS = optionsOf({
  nodes: 'Table',
  groups: 'Groups',
  overview: 'Overview',
  observations: 'Observations',
});

/** Under the network: its nodes one by one, in groups, and as a whole. */
export default function Dock() {
  const { tab, holdsObservations, show } = useDock();
  const { table, job } = useNodeColumns('all');
  // Kept here, so that they outlast a look at another tab.
  const [query, setQuery] = useState('');
  const [sorting, setSorting] = useState<Sorting | null>(null);
  const [groupBy, setGroupBy] = useState<string | null>(null);
  const showGroup = (filter: string) => {
    setQuery(filter);
    show('nodes');
  };
  return (
    <div className={styles.dock}>
      <div className={styles.tabs}>
        <Segmented
          label="About the nodes"
          value={tab}
          options={TABS.filter(({ value }) => value !== 'observations' || holdsObservations)}
          onChange={show}
        />
      </div>
      {table && tab === 'nodes' && (
        <NodeTable {...{ table, job, query, setQuery, sorting, setSorting }} />
      )}
      {table && tab === 'groups' && <Groups {...{ table, job, groupBy, setGroupBy, showGroup }} />}
      {table && tab === 'overview' && <Overview table={table} />}
      {tab === 'observations' && (
        <div className={styles.body}>
          <Observations />
        </div>
      )}
      <IconButton
        className={styles.close}
        label="Close the table"
        icon={X}
        onClick={() => show('closed')}
      />
    </div>
  );
}
