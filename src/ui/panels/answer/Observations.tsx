import { ArrowRight, Ellipsis } from 'lucide-react';
import { useEffect, useId, useMemo, useState } from 'react';
import type { RankedObservation } from '../../../engine/analysis/observations';
import { messageOf } from '../../../engine/errors';
import { formatBits, formatShare } from '../../../engine/format';
import { nameIn } from '../../../engine/graph/nodeNames';
import type { Observation } from '../../../engine/model/observation';
import {
  describeDetails,
  describeObservation,
  observationKey,
} from '../../../engine/model/observation';
import { type Inspection, listObservations } from '../../../workers/jobs/inspect';
import { Note, notify, SearchInput } from '../../kit/controls';
import { useAnalysis } from '../../workspace/analysisStore';
import { LISTED_OBSERVATIONS, selectObservation } from '../../workspace/followAnalysis';
import { pool } from '../../workspace/pool';
import styles from './observations.module.css';
import { Piece, useHeld } from './Piece';

const TYPING_PAUSE_MS = 150;

/** What the adversary may see, likeliest first. Choosing one shows its posterior. */
export function Observations() {
  const group = useId();
  const [search, setSearch] = useState('');
  const { held, isStale } = useHeld(useObservations(search.trim()));
  const selectedKey = useAnalysis(
    ({ selected }) => selected && observationKey(selected.observation),
  );
  // The posterior takes a moment, and the arrow keys must not wait for it.
  const [pending, setPending] = useState<string | null>(null);
  if (pending && (pending === selectedKey || isStale)) setPending(null);
  const checkedKey = useHeld(pending ?? selectedKey).held;
  if (!held || (held.observations.length === 0 && held.search === '')) return null;

  const nameOf = (id: string) => nameIn(held.inspection.topology, id);
  return (
    <Piece isStale={isStale}>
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
        {held.observations.map((observation) => {
          const key = observationKey(observation);
          const share = formatShare(observation.probability, 2);
          const bits = formatBits(observation.entropy);
          const words = describeObservation(observation, nameOf);
          return (
            <label key={key} className={styles.row} title={words}>
              <input
                type="radio"
                name={group}
                aria-label={`${words}: ${share}, ${bits}`}
                checked={key === checkedKey}
                onChange={() => {
                  if (isStale) return;
                  setPending(key);
                  selectObservation(observation);
                }}
              />
              <Hops observation={observation} nameOf={nameOf} />
              <span>{share}</span>
              <span>{bits}</span>
            </label>
          );
        })}
        {held.observations.length === 0 && (
          <Note>No observation involves a node called “{held.search}”.</Note>
        )}
      </div>
    </Piece>
  );
}

interface Listing {
  inspection: Inspection;
  search: string;
  observations: RankedObservation<string>[];
}

/** Null until the list matches both the analysis and the search. */
function useObservations(search: string): Listing | null {
  const inspection = useAnalysis((state) => state.inspection);
  const observations = useAnalysis((state) => state.observations);
  const all = useMemo(
    () => inspection && observations && { inspection, observations, search: '' },
    [inspection, observations],
  );
  const [found, setFound] = useState<Listing | null>(null);
  useEffect(() => {
    if (!inspection || search === '') return;
    const searching = new AbortController();
    const { signal } = searching;
    const timer = setTimeout(() => {
      listObservations(pool, inspection, { limit: LISTED_OBSERVATIONS, search }, { signal }).then(
        (observations) => setFound({ inspection, search, observations }),
        (error) => signal.aborted || notify(messageOf(error), { tone: 'error' }),
      );
    }, TYPING_PAUSE_MS);
    return () => {
      clearTimeout(timer);
      searching.abort();
    };
  }, [inspection, search]);
  if (search === '') return all;
  return found?.inspection === inspection && found.search === search ? found : null;
}

type NameOf = (id: string) => string;

function Hops({ observation, nameOf }: { observation: Observation<string>; nameOf: NameOf }) {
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
    </span>
  );
}
