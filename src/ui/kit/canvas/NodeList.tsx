import { useState } from 'react';
import { formatCount } from '../../../engine/format';
import { Button, Note, SearchInput } from '../controls';
import styles from './graph.module.css';
import { nameOf, outlineOf } from './outline';
import type { Scene } from './scene';

interface NodeListProps {
  scene: Scene;
  fault: string;
  onRetry(): void;
  onNodeClick?(node: number): void;
}

const MOST_LISTED = 120;

/** Stands in for the drawing where WebGL fails. */
export function NodeList({ scene, fault, onRetry, onNodeClick }: NodeListProps) {
  const [search, setSearch] = useState('');
  const { topology, adversaries = [] } = scene;
  const text = search.trim().toLowerCase();
  const found = outlineOf(topology).busiestFirst.filter((node) =>
    `${topology.labels[node]} ${topology.ids[node]}`.toLowerCase().includes(text),
  );
  return (
    <section aria-label="Nodes" className={styles.nodeList} data-undrawn>
      <Note tone="error">{fault} The results still work, and so does this list of nodes.</Note>
      <header>
        <SearchInput
          aria-label="Find a node"
          placeholder="Alias or key"
          value={search}
          onChange={(event) => setSearch(event.target.value)}
        />
        <Button onClick={onRetry}>Try drawing again</Button>
      </header>
      <div>
        {[...found.subarray(0, MOST_LISTED)].map((node) => (
          <Button
            key={node}
            aria-pressed={adversaries.includes(node)}
            disabled={!onNodeClick}
            onClick={() => onNodeClick?.(node)}
          >
            <i
              className={styles.swatch}
              data-kind={adversaries.includes(node) ? 'adversary' : ''}
            />
            {nameOf(topology, node)}
          </Button>
        ))}
      </div>
      {found.length === 0 && <Note>No node matches.</Note>}
      {found.length > MOST_LISTED && (
        <Note>
          The {MOST_LISTED} best connected of {formatCount(found.length)}. Search to find the rest.
        </Note>
      )}
    </section>
  );
}
