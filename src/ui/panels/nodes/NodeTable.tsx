import { Download, ListFilter } from 'lucide-react';
import { useId } from 'react';
import { counted, formatCount } from '../../../engine/format';
import type { NodeColumn } from '../../../engine/nodes/columns';
import type { FilterError } from '../../../engine/nodes/filterSyntax';
import type { Sorting } from '../../../engine/nodes/rows';
import { filterRule } from '../../../engine/scenario/adversaries';
import { exposureRemarks, nodesCsv } from '../../../report/results/nodeTable';
import { provenanceOf } from '../../../report/results/provenance';
import { Button, download, IconButton, Menu, SearchInput } from '../../kit/controls';
import { isOver, type JobView, StatusLine } from '../../workspace/jobs';
import { fileName } from '../../workspace/persistence/saveFile';
import { useShownResult } from '../../workspace/queries/analysis';
import type { NodeColumns } from '../../workspace/queries/nodeColumns';
import { useWorkspace } from '../../workspace/workspace';
import { NodeGrid } from './NodeGrid';
import styles from './nodes.module.css';
import { useRows } from './useRows';

interface NodeTableProps {
  table: NodeColumns;
  /** The work that fills the columns in. */
  job: JobView<unknown>;
  query: string;
  setQuery(query: string): void;
  sorting: Sorting | null;
  setSorting(sorting: Sorting): void;
}

/** Each is offered where the network has its first column. */
const EXAMPLES = [
  ['alias=LNBiG*', 'One operator'],
  ['address=35.0.0.0/8', 'A subnet'],
  ['address=tor and address!=clearnet', 'Tor only'],
  ['capacity>1 BTC', 'Well funded'],
  ['degree>=3 and degree<10', 'A range'],
  ['named>50%', 'Often named'],
  ['adversary=yes', 'The adversaries'],
];

export function NodeTable({ table, job, query, setQuery, sorting, setSorting }: NodeTableProps) {
  const { topology, columns } = table;
  const workspace = useWorkspace();
  const { shown, isStale } = useShownResult();
  const { rows, total, filter, mistake, idle } = useRows(table, query, sorting);
  const remarks = shown ? exposureRemarks(shown.analysis) : [];
  const mistakeId = useId();
  const isCurrent = (column: NodeColumn) => column.values !== null && !column.isStale;

  // A filter on what the adversaries learn cannot be the rule that picks them, so it gives a list.
  const isRule = filter?.columns.every(({ source }) => source !== 'adversaries');
  const isNarrowed = query.trim() !== '' && !mistake;
  const isSettled = filter?.columns.every(isCurrent) ?? true;
  const isFilling = job.status !== 'done' && !isOver(job.status);
  const makeAdversaries = () =>
    workspace.change({
      adversaries: isRule ? filterRule(query) : Array.from(rows, (row) => topology.ids[row]),
    });
  const exportRows = () => {
    const about = shown && !isStale ? [provenanceOf(shown.asked), ...remarks].join(' ') : '';
    const csv = nodesCsv(columns.filter(isCurrent), rows, about);
    download(fileName(workspace.now(), '-nodes.csv'), new Blob([csv]));
  };
  const examples = EXAMPLES.filter(([text]) => columns.some(({ name }) => text.startsWith(name)));

  return (
    <>
      <div className={styles.tools}>
        <SearchInput
          aria-label="Search or filter the nodes"
          placeholder="Search, or filter: degree>10"
          aria-invalid={Boolean(mistake)}
          aria-describedby={mistake && mistakeId}
          value={query}
          onChange={({ target }) => setQuery(target.value)}
        />
        <Menu
          label="Examples of filters"
          icon={ListFilter}
          iconOnly
          items={examples.map(([label, hint]) => ({
            label,
            hint,
            onSelect: () => setQuery(label),
          }))}
        />
        <IconButton
          label="Export the table as CSV"
          icon={Download}
          disabled={Boolean(mistake) || !isSettled || isFilling}
          onClick={exportRows}
        />
      </div>
      <NodeGrid {...{ table, rows, sorting, setSorting, isFilling }} listing={query} />
      <div className={styles.foot}>
        {mistake ? (
          <Mistake id={mistakeId} {...{ query, mistake }} />
        ) : (
          <p role="status" aria-label="Rows">
            {isNarrowed && `${formatCount(rows.length)} of `}
            {counted(total, 'node')}
            {idle ? `; ${counted(idle, 'idle one matches', 'idle ones match')} too` : ''}.{' '}
            {remarks.join(' ')}
          </p>
        )}
        {isNarrowed && rows.length > 0 && (
          <Button
            disabled={!isSettled}
            title={
              isRule
                ? 'As a rule, which carries over to other networks'
                : 'As a list of these nodes'
            }
            onClick={makeAdversaries}
          >
            Make these the adversaries
          </Button>
        )}
        <div className={styles.working}>
          <StatusLine job={job} doing="Filling in" />
        </div>
      </div>
    </>
  );
}

function Mistake({ id, query, mistake }: { id: string; query: string; mistake: FilterError }) {
  const { from, to } = mistake.span;
  return (
    <p id={id} role="status" aria-label="Mistake in the filter" className={styles.mistake}>
      <code>
        {query.slice(0, from)}
        <mark>{query.slice(from, to) || ' '}</mark>
        {query.slice(to)}
      </code>{' '}
      {mistake.fault}
    </p>
  );
}
