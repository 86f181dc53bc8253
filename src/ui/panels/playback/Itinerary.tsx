import { sum } from '../../../engine/arrays';
import type { LoneSighting, Stop } from '../../../engine/explain/itinerary';
import { counted, formatShare } from '../../../engine/format';
import { Swatch } from '../../kit/canvas/Swatch';
import { Note } from '../../kit/controls';
import { Sheet } from '../../kit/layout/Sheet';
import { useNodeName } from '../../workspace/queries/nodeNames';
import styles from './itinerary.module.css';

const formatSat = (msat: number) =>
  `${(msat / 1000).toLocaleString('en', { maximumFractionDigits: 3 })} sat`;

/** One payment's route: what each relay charges, and what each adversary on it learns by itself. */
export function Itinerary({ stops, role }: { stops: Stop[]; role: string }) {
  const nameOf = useNodeName();
  const last = stops.length - 1;
  const hasFees = stops[0].feeMsat !== null;
  const watchers = stops.filter(({ alone }) => alone).length;
  return (
    <Sheet>
      <section aria-label="Route" className={styles.itinerary}>
        <h2>
          Route of {counted(last, 'hop')}
          {hasFees && `, ${formatSat(sum(stops.map(({ feeMsat }) => feeMsat ?? 0)))} in fees`}
        </h2>
        <ol>
          {stops.map(({ node, feeMsat, alone }, at) => (
            <li key={node}>
              <Swatch kind={alone ? 'adversary' : 'honest'} />
              <strong>
                <bdi>{nameOf(node)}</bdi>
              </strong>
              <span>
                {at === 0
                  ? 'sender'
                  : at === last
                    ? 'recipient'
                    : feeMsat !== null && formatSat(feeMsat)}
              </span>
              {alone && <p>{describe(alone, role, nameOf)}</p>}
            </li>
          ))}
        </ol>
        <Note>
          {watchers === 0
            ? 'No adversary is on this route.'
            : '"Alone" is as if it were the only adversary. The story ends with what they conclude together.'}
        </Note>
      </section>
    </Sheet>
  );
}

function describe(sighting: LoneSighting, role: string, nameOf: (id: string) => string): string {
  const { observation, suspectCount, likeliest, suspicion } = sighting;
  const { predecessor, successor = predecessor, timelock } = observation;
  const left = timelock === undefined ? '' : `, with a timelock of ${counted(timelock, 'block')}`;
  const seen = `Sees it come from ${nameOf(predecessor)} and go to ${nameOf(successor)}${left}.`;
  if (suspectCount === 1) return `${seen} Alone, it names ${nameOf(likeliest[0].node)} outright.`;
  const named = likeliest.map(
    ({ node, probability }) => `${nameOf(node)} ${formatShare(probability)}`,
  );
  const suspects = `${counted(suspectCount, 'suspect')}${suspectCount > named.length ? ', led by' : ':'}`;
  return `${seen} Alone, it has ${suspects} ${named.join(', ')}. It gives the real ${role} ${formatShare(suspicion)}.`;
}
