import { defaultRangeExtractor, useVirtualizer } from '@tanstack/react-virtual';
import { ArrowDown, ArrowUp } from 'lucide-react';
import {
  type CSSProperties,
  type KeyboardEvent,
  memo,
  useEffect,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from 'react';
import { nodeNames } from '../../../engine/graph/nodeNames';
import { ADDRESSES } from '../../../engine/graph/topology';
import { formatCell, type NodeColumn } from '../../../engine/nodes/columns';
import { type Sorting, usualSorting } from '../../../engine/nodes/rows';
import { useAdversaries } from '../../workspace/queries/adversaries';
import type { NodeColumns } from '../../workspace/queries/nodeColumns';
import { useScreen, useWorkspace } from '../../workspace/workspace';
import styles from './grid.module.css';

interface NodeGridProps {
  table: NodeColumns;
  rows: Int32Array;
  /** What the rows were picked by. The grid goes back to its top when this changes. */
  listing: string;
  /** Whether missing figures are on their way. */
  isFilling: boolean;
  sorting: Sorting | null;
  setSorting(sorting: Sorting): void;
}

const ROW_PX = 30;

/** Only the rows in sight are drawn. They are one stop for Tab, and the arrow keys move among them. */
export function NodeGrid({ table, rows, listing, isFilling, sorting, setSorting }: NodeGridProps) {
  const { topology } = table;
  const { screen } = useWorkspace();
  const inspected = useScreen((state) => state.inspected);
  const { ids: adversaries, toggle } = useAdversaries();
  const isAdversary = useMemo(() => new Set(adversaries), [adversaries]);
  const columns = useMemo(() => shownColumns(table), [table]);
  const scroller = useRef<HTMLDivElement>(null);
  const [wanted, setActive] = useState(0);
  const active = Math.min(wanted, rows.length - 1);
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_PX,
    overscan: 6,
    scrollMargin: ROW_PX,
    scrollPaddingStart: ROW_PX,
    // The active row stays while it is out of sight, or the keyboard would lose its place.
    rangeExtractor: (range) =>
      [...new Set([...defaultRangeExtractor(range), active])].sort((a, b) => a - b),
  });

  // biome-ignore lint/correctness/useExhaustiveDependencies: these are what start a new listing
  useEffect(() => {
    setActive(0);
    scroller.current?.scrollTo({ top: 0 });
  }, [listing, sorting, topology]);
  const isMoving = useRef(false);
  useLayoutEffect(() => {
    if (isMoving.current)
      scroller.current
        ?.querySelector<HTMLElement>('tr[tabindex="0"]')
        ?.focus({ preventScroll: true });
    isMoving.current = false;
  });

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const page = Math.max(1, Math.floor((scroller.current?.clientHeight ?? 0) / ROW_PX) - 2);
    const steps = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: page,
      PageUp: -page,
      Home: -Infinity,
      End: Infinity,
    };
    const id = topology.ids[rows[active]];
    if (Object.hasOwn(steps, event.key)) {
      const next = Math.max(0, Math.min(rows.length - 1, active + Reflect.get(steps, event.key)));
      isMoving.current = next !== active;
      setActive(next);
      virtualizer.scrollToIndex(next);
    } else if (event.key === 'Enter') screen.setState({ inspected: id });
    else if (event.key === ' ' && event.target instanceof HTMLTableRowElement) toggle(id);
    else return;
    event.preventDefault();
    event.stopPropagation();
  };

  const layout = {
    '--row': `${ROW_PX}px`,
    '--columns': ['var(--first)', ...columns.slice(1).map(widthOf)].join(' '),
  } as CSSProperties;
  return (
    <div ref={scroller} className={styles.scroller} style={layout}>
      <table
        // biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: its rows take the focus
        role="grid"
        aria-label="Nodes"
        aria-rowcount={rows.length + 1}
        aria-description="Enter looks at a node, and Space makes it an adversary or honest."
      >
        <thead>
          <tr aria-rowindex={1}>
            {columns.map((column) => (
              <Heading key={column.name} {...{ column, sorting, setSorting }} />
            ))}
          </tr>
        </thead>
        <tbody style={{ height: rows.length * ROW_PX }} onKeyDown={onKeyDown}>
          {virtualizer.getVirtualItems().map(({ index }) => {
            const row = rows[index];
            const id = topology.ids[row];
            const name = nodeNames(topology)[row];
            return (
              <tr
                key={index}
                aria-rowindex={index + 2}
                aria-selected={id === inspected}
                tabIndex={index === active ? 0 : -1}
                data-adversary={isAdversary.has(id)}
                style={{ top: index * ROW_PX }}
                onFocus={() => setActive(index)}
                onClick={({ target }) => {
                  if (!(target as Element).closest('label')) screen.setState({ inspected: id });
                }}
              >
                <th scope="row">
                  <label title="Adversary">
                    <input
                      type="checkbox"
                      tabIndex={-1}
                      aria-label={`${name} is an adversary`}
                      checked={isAdversary.has(id)}
                      onChange={() => toggle(id)}
                    />
                  </label>
                  <bdi title={id}>{name}</bdi>
                </th>
                <Cells columns={columns} row={row} missing={isFilling ? '…' : ''} />
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}

const Cells = memo(function Cells({
  columns,
  row,
  missing,
}: {
  columns: NodeColumn[];
  row: number;
  missing: string;
}) {
  return columns.slice(1).map((column) => {
    const text = column.values ? formatCell(column, row) : missing;
    const isText = column.format === 'text';
    return (
      <td
        key={column.name}
        data-text={isText}
        data-stale={column.isStale || !column.values}
        title={isText ? text : undefined}
      >
        {isText ? <bdi>{text}</bdi> : text}
      </td>
    );
  });
});

function Heading({
  column,
  sorting,
  setSorting,
}: { column: NodeColumn } & Pick<NodeGridProps, 'sorting' | 'setSorting'>) {
  const own = sorting?.column === column.name ? sorting : null;
  const Arrow = own?.isDescending ? ArrowDown : ArrowUp;
  return (
    <th
      scope="col"
      data-text={column.format === 'text'}
      aria-sort={own ? (own.isDescending ? 'descending' : 'ascending') : undefined}
    >
      <button
        type="button"
        title={`${column.help} In a filter: ${column.name}`}
        onClick={() =>
          setSorting(own ? { ...own, isDescending: !own.isDescending } : usualSorting(column))
        }
      >
        {column.label}
        {own && <Arrow aria-hidden />}
      </button>
    </th>
  );
}

/** The node's name first, and the figures before what is long or says the same again. */
function shownColumns({ topology, facts, columns }: NodeColumns): NodeColumn[] {
  const hasAliases = topology.labels.some(Boolean);
  const last = ['address', ...(facts.channels ? ['degree'] : []), 'imported', 'id', ADDRESSES];
  const placeOf = ({ name, isImported }: NodeColumn) => {
    if (name === (hasAliases ? 'alias' : 'id')) return -2;
    return last.indexOf(isImported ? 'imported' : name);
  };
  return columns
    .filter(({ name }) => name !== 'adversary' && (hasAliases || name !== 'alias'))
    .sort((a, b) => placeOf(a) - placeOf(b));
}

function widthOf({ name, label, format }: NodeColumn): string {
  if (name === 'id' || name === ADDRESSES) return '12rem';
  const least = { text: 6.5, sat: 5.5, bits: 4.25, number: 5, count: 3, share: 3.75 }[format];
  return `minmax(${Math.min(12, Math.max(least, 1.1 + 0.42 * label.length))}rem, 1fr)`;
}
