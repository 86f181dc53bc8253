import { useState } from 'react';
import { formatCount } from '../../../engine/format';
import { nodesOf, searchNodes } from '../../../engine/graph/nodeNames';
import { Button, Note, SearchInput } from '../controls';
import styles from './graph.module.css';
import { outlineOf } from './outline';
import { Swatch } from './Swatch';
import type { Scene } from './scene';

interface NodeListProps {
  scene: Scene;
  names: string[];
  fault: string;
  onRetry(): void;
  onNodeClick?(node: number): void;
}

const MOST_LISTED = 120;

/** Stands in for the drawing where WebGL fails. */
export function NodeList({ scene, names, fault, onRetry, onNodeClick }: NodeListProps) {
  const [search, setSearch] = useState('');
  const { topology, adversaries = [] } = scene;
  const found = search.trim()
    ? nodesOf(topology, searchNodes(topology, search))
    : outlineOf(topology).busiestFirst;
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
        {[...found.slice(0, MOST_LISTED)].map((node) => (
          <Button
            key={node}
            aria-pressed={adversaries.includes(node)}
            disabled={!onNodeClick}
            onClick={() => onNodeClick?.(node)}
          >
            <Swatch kind={adversaries.includes(node) ? 'adversary' : 'honest'} />
            {names[node]}
          </Button>
        ))}
      </div>
      {found.length === 0 && <Note>No node matches.</Note>}
      {found.length > MOST_LISTED && (
        <Note>
          The first {MOST_LISTED} of {formatCount(found.length)}. Search to find the rest.
        </Note>
      )}
    </section>
  );
}
