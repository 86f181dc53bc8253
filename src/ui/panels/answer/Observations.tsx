import { ArrowRight, Ellipsis } from 'lucide-react';
import { useId, useState } from 'react';
import type { RankedObservation } from '../../../engine/analysis/observations';
import { formatBits, formatShare } from '../../../engine/format';
import { nameIn } from '../../../engine/graph/nodeNames';
import {
  describeDetails,
  describeObservation,
  observationKey,
} from '../../../engine/model/observation';
import { alikeInWords } from '../../../report/results/analysis';
import { present } from '../../../report/results/report';
import { Note, SearchInput } from '../../kit/controls';
import { Section } from '../../kit/layout/Section';
import { useHeld } from '../../workspace/jobs';
import { useObservations, useSelectedObservation } from '../../workspace/queries/observations';
import { useWorkspace } from '../../workspace/workspace';
import styles from './observations.module.css';

/** What the adversary may see, likeliest first. Choosing one shows its posterior. */
export function Observations() {
  const group = useId();
  const [search, setSearch] = useState('');
  const { screen } = useWorkspace();
  const { shown, isStale } = useObservations(search.trim());
  const selected = useSelectedObservation();
  const selectedKey = selected && selected !== 'waiting' ? observationKey(selected) : null;
  const checkedKey = useHeld(selectedKey, 'running');
  if (!shown || (shown.value.length === 0 && shown.input.search === '')) return null;

  const { inspection } = shown.input;
  const nameOf = (id: string) => nameIn(inspection.topology, id);
  return (
    <Section isStale={isStale}>
      <div className={styles.heading}>
        <h2>Likeliest observations</h2>
        <SearchInput
          aria-label="Search the observations"
          placeholder="Node"
          value={search}
          onChange={(event) => setSearch(event.target.value)}
        />
      </div>
      <div role="radiogroup" aria-label="Observations" className={styles.list}>
        <div className={styles.columns} aria-hidden>
          <span>Hops seen</span>
          <span>Share</span>
          <span>Entropy</span>
        </div>
        {shown.value.map((observation) => {
          const key = observationKey(observation);
          const share = formatShare(observation.probability, 2);
          const bits = formatBits(observation.entropy);
          const words = present(
            describeObservation(observation, nameOf),
            alikeInWords(observation),
          ).join(' ');
          return (
            <label key={key} className={styles.row} title={words}>
              <input
                type="radio"
                className="over-label"
                name={group}
                aria-label={`${words}: ${share}, ${bits}`}
                checked={key === checkedKey}
                onChange={() => {
                  if (isStale) return;
                  screen.setState({
                    chosen: { observation, found: { inspection, ranked: observation } },
                  });
                }}
              />
              <Hops observation={observation} nameOf={nameOf} />
              <span>{share}</span>
              <span>{bits}</span>
            </label>
          );
        })}
        {shown.value.length === 0 && (
          <Note>No observation involves a node called “{shown.input.search}”.</Note>
        )}
      </div>
    </Section>
  );
}

type NameOf = (id: string) => string;

function Hops({ observation, nameOf }: { observation: RankedObservation<string>; nameOf: NameOf }) {
  const { predecessor, first, last = first, successor } = observation;
  return (
    <span className={styles.hops}>
      <bdi>{nameOf(predecessor)}</bdi>
      <ArrowRight aria-hidden />
      <bdi data-adversary>{nameOf(first)}</bdi>
      {last !== first && (
        <>
          <Ellipsis aria-hidden />
          <bdi data-adversary>{nameOf(last)}</bdi>
        </>
      )}
      {successor !== undefined && (
        <>
          <ArrowRight aria-hidden />
          <bdi>{nameOf(successor)}</bdi>
        </>
      )}
      {describeDetails(observation).map((phrase) => (
        <small key={phrase}>{phrase}</small>
      ))}
      {observation.alikeUpTo !== undefined && <small>to {observation.alikeUpTo}, each</small>}
    </span>
  );
}
