import { Check } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useId, useMemo, useState } from 'react';
import { searchNodes } from '../../../engine/graph/nodeNames';
import { displayName } from '../../../engine/graph/topology';
import { isolated } from '../../../engine/isolates';
import { SearchInput } from '../../kit/controls';
import { useTopology } from '../../workspace/queries/network';
import { useNodeName } from '../../workspace/queries/nodeNames';
import styles from './steps.module.css';

interface NodeSearchProps {
  label: string;
  /** Where the label does not fit. */
  placeholder?: string;
  /** Shown with a tick. */
  marked: string[];
  /** Offered when nothing matches. */
  whenNone?: ReactNode;
  autoFocus?: boolean;
  onChoose(id: string): void;
}

const MOST_MATCHES = 7;

export function NodeSearch({
  label,
  placeholder = label,
  marked,
  whenNone,
  autoFocus,
  onChoose,
}: NodeSearchProps) {
  const listId = useId();
  const topology = useTopology();
  const nameOf = useNodeName();
  const [text, setText] = useState('');
  const [active, setActive] = useState(0);
  const [hasFocus, setFocus] = useState(false);
  const matches = useMemo(
    () => (topology ? searchNodes(topology, text, MOST_MATCHES) : []),
    [topology, text],
  );
  const isSearching = hasFocus && text.trim() !== '';
  const isOpen = isSearching && matches.length > 0;

  const type = (next: string) => {
    setText(next);
    setActive(0);
  };
  const choose = (id: string) => {
    onChoose(id);
    type('');
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (!isOpen) return;
    if (event.key === 'Enter') choose(matches[active] ?? matches[0]);
    const step = { ArrowDown: 1, ArrowUp: matches.length - 1 }[event.key];
    if (step === undefined) return;
    event.preventDefault();
    setActive((active + step) % matches.length);
  };

  return (
    <div className={styles.finder}>
      <SearchInput
        role="combobox"
        aria-label={label}
        aria-expanded={isOpen}
        aria-controls={listId}
        aria-activedescendant={isOpen ? `${listId}-${active}` : undefined}
        aria-autocomplete="list"
        placeholder={placeholder}
        autoFocus={autoFocus}
        value={text}
        onChange={(event) => type(event.target.value)}
        onKeyDown={onKeyDown}
        onFocus={() => setFocus(true)}
        onBlur={() => setFocus(false)}
      />
      {isOpen && (
        <div
          id={listId}
          role="listbox"
          aria-label="Matching nodes"
          className={styles.matches}
          ref={reveal}
        >
          {matches.map((id, index) => (
            <div
              key={id}
              id={`${listId}-${index}`}
              role="option"
              tabIndex={-1}
              aria-selected={index === active}
              onMouseMove={() => setActive(index)}
              onMouseDown={(event) => {
                // Keeps the focus in the field, ready for the next name.
                event.preventDefault();
                choose(id);
              }}
            >
              <bdi>{nameOf(id)}</bdi>
              {marked.includes(id) && <Check aria-label="chosen" />}
              {nameOf(id) !== isolated(displayName(id)) && <small>{displayName(id)}</small>}
            </div>
          ))}
        </div>
      )}
      <div role="status">
        {isSearching && !isOpen && (
          // A press must not take the focus, which would close this before the click.
          <p className={styles.matches} onMouseDown={(event) => event.preventDefault()}>
            No node has that alias or key. {whenNone}
          </p>
        )}
      </div>
    </div>
  );
}

function reveal(list: HTMLElement | null): void {
  list?.scrollIntoView({ block: 'nearest' });
}
