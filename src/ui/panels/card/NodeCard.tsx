import { X } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { nodeNames } from '../../../engine/graph/nodeNames';
import { ADDRESSES, type Topology } from '../../../engine/graph/topology';
import { formatCell } from '../../../engine/nodes/columns';
import { IconButton, Note, optionsOf, Segmented } from '../../kit/controls';
import { Sheet } from '../../kit/layout/Sheet';
import { useAdversaries } from '../../workspace/queries/adversaries';
import { useNodeColumns } from '../../workspace/queries/nodeColumns';
import { Channels } from './Channels';
import styles from './card.module.css';

interface NodeCardProps {
  topology: Topology;
  node: number;
  neighbourhood: 'peers' | 'routes' | null;
  onNeighbourhood(of: 'peers' | 'routes' | null): void;
  /** Null closes the card. */
  onInspect(id: string | null): void;
}

const VIEWS = optionsOf({ map: 'Whole map', peers: 'Its peers', routes: 'Its routes' });
const TAKES_ESCAPE = 'input:not([type=checkbox], [type=radio]), textarea, dialog, [role=menu]';
/** These stand in the card's head. */
const TOLD_ABOVE = ['alias', 'id', 'adversary', 'address', ADDRESSES];

export default function NodeCard(props: NodeCardProps) {
  const { topology, node, neighbourhood, onNeighbourhood, onInspect } = props;
  const id = topology.ids[node];
  const name = nodeNames(topology)[node];
  const { ids: adversaries, toggle } = useAdversaries();
  const isAdversary = adversaries.includes(id);
  const { table } = useNodeColumns('all');
  const known = table?.topology === topology ? table : null;
  const isIdle = known?.facts.takesPart[node] === 0;
  const told = (known?.columns ?? []).filter(
    (column) =>
      !TOLD_ABOVE.includes(column.name) &&
      (column.values ? formatCell(column, node) !== '' : !isIdle),
  );
  const addresses = topology.texts?.get(ADDRESSES)?.[node];

  const card = useRef<HTMLElement>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: each node's card is read from its top
  useEffect(() => {
    card.current?.firstElementChild?.scrollIntoView({ block: 'nearest' });
    // The button of the peer that was chosen is gone, and the focus with it.
    if (document.activeElement === document.body) card.current?.focus({ preventScroll: true });
  }, [id]);
  // The focus is often still in the table or on the map, where the card was opened.
  useEffect(() => {
    const close = ({ key, target }: KeyboardEvent) => {
      if (key === 'Escape' && !(target as Element).closest(TAKES_ESCAPE)) onInspect(null);
    };
    document.addEventListener('keydown', close);
    return () => document.removeEventListener('keydown', close);
  }, [onInspect]);

  return (
    <Sheet>
      <section ref={card} aria-label="Node card" tabIndex={-1} className={styles.card}>
        <header>
          <h2>
            <bdi>{name}</bdi>
          </h2>
          <label>
            <input
              type="checkbox"
              checked={isAdversary}
              disabled={isIdle && !isAdversary}
              onChange={() => toggle(id)}
            />
            Adversary
          </label>
          <IconButton label="Close the card" icon={X} onClick={() => onInspect(null)} />
        </header>
        <Segmented
          label="Neighbourhood"
          value={neighbourhood ?? 'map'}
          options={VIEWS}
          onChange={(view) => onNeighbourhood(view === 'map' ? null : view)}
        />
        {isIdle && (
          <Note tone="warning">
            It takes no part: none of its edges is usable with these settings.
          </Note>
        )}
        <dl className={styles.figures}>
          {told.map((column) => (
            <div
              key={column.name}
              title={column.help}
              data-stale={column.isStale}
              data-text={column.format === 'text'}
            >
              <dt>{column.label}</dt>
              <dd>{column.values ? formatCell(column, node) : '…'}</dd>
            </div>
          ))}
        </dl>
        <ul aria-label="Key and addresses" className={styles.addresses}>
          {id !== name && <li>{id}</li>}
          {[...new Set(addresses?.match(/\S+/g))].map((address) => (
            <li key={address}>{address}</li>
          ))}
        </ul>
        <Channels key={id} {...{ topology, node, adversaries, onInspect }} />
      </section>
    </Sheet>
  );
}
