import { useMemo } from 'react';
import { isolated } from '../../../../engine/isolates';
import { profileOf, trueSharesOf, wholeProfileOf } from '../../../../engine/mixes/results/profiles';
import { roundName } from '../../../../report/results/disclosure';
import { Chart, inPercent } from '../../../kit/charts';
import { Section } from '../../../kit/layout/Section';
import { type Shown, useAttack } from '../attack';
import { suggestedReceiverOf } from '../mixSettings';
import { byName } from '../names';
import { useTruthLabel } from '../useTruth';
import { Absent } from './Absent';
import styles from './answer.module.css';
import { hasLongNames, namesRem } from './SenderRows';
import { type ShareRow, ShareRows } from './ShareRows';

/** Up to this many senders are all listed, each in a fixed place. */
const ROWS = 12;
const FEWEST_TALL_ROWS = 4;
const TITLE_AND_CAPTION_REM = 4.7;

/** Who writes to the Red receiver, or to a suggested one until there is a Red one. */
export function Profiles() {
  const { shown, isStale } = useAttack();
  const truthLabel = useTruthLabel();
  const rows = useMemo(() => shown && rowsOf(shown, truthLabel !== null), [shown, truthLabel]);
  if (!shown || !rows) return null;
  const { trace, result, isProvisional, provenance } = shown;
  const name = isolated(trace.receiverIds[receiverOf(shown)]);
  const title = `Who writes to ${name}?`;
  // Rows of two lines would leave too wide a gap if all were kept free.
  const kept = hasLongNames(trace) ? Math.max(FEWEST_TALL_ROWS, rows.length) : ROWS;
  const room = Math.min(kept, trace.senderIds.length);
  const plotRem = 1.2 + 1.05 * room + namesRem(trace, room);
  const shares = ['Share', 'Low', 'High', ...(truthLabel ? [truthLabel] : [])];
  const caption = [
    isProvisional && 'Provisional.',
    result.nothingToFind && 'No contact is proven, so this goes mostly by popularity.',
    `The share of each sender’s messages that go to ${name}, with a 95% credible interval.`,
    truthLabel && `◇ ${truthLabel}.`,
  ];
  return (
    <Section isStale={isStale}>
      {rows.length > 0 ? (
        <div className={styles.bySender}>
          <Chart
            title={title}
            caption={caption.filter(Boolean).join(' ')}
            provenance={`After ${roundName(trace, result.observedRounds - 1)}. ${provenance}`}
            heightRem={plotRem}
            table={() => ({
              columns: ['Sender', ...shares],
              formats: inPercent(...shares),
              shortNames: truthLabel ? { [truthLabel]: 'Truth' } : {},
              rows: rows.map(({ name, mean, low, high, truth }) => [
                ...[name, mean, low, high],
                ...(truthLabel ? [truth] : []),
              ]),
            })}
          >
            {(canvas) => (
              <ShareRows
                {...canvas}
                label={title}
                {...{ trace, rows, room }}
                isRed={result.target >= 0}
              />
            )}
          </Chart>
        </div>
      ) : (
        <Absent
          heightRem={isProvisional ? plotRem + TITLE_AND_CAPTION_REM : 0}
          title={title}
          reason={
            isProvisional
              ? 'The first probabilities are on their way.'
              : result.posterior
                ? `No one stands out as a contact of ${name}.`
                : 'A baseline gives guesses, but no profiles or entropy. The Vida attacks do.'
          }
        />
      )}
    </Section>
  );
}

function receiverOf({ trace, result }: Shown): number {
  return result.target < 0 ? suggestedReceiverOf(trace) : result.target;
}

function rowsOf(shown: Shown, showsTruth: boolean): ShareRow[] {
  const { trace, result } = shown;
  if (!result.posterior) return [];
  const receiver = receiverOf(shown);
  const truth = showsTruth ? trueSharesOf(trace, receiver, result.observedRounds) : null;
  const isWhole = trace.senderIds.length <= ROWS;
  // To single out a few of many senders would pass chance off as contacts.
  if (!isWhole && result.nothingToFind) return [];
  const entries = isWhole
    ? wholeProfileOf(result.posterior, receiver).sort((a, b) =>
        byName(trace.senderIds)(a.sender, b.sender),
      )
    : profileOf(result.posterior, receiver, ROWS).sort((a, b) => b.mean - a.mean);
  return entries.map((entry) => ({
    ...entry,
    name: trace.senderIds[entry.sender],
    truth: truth && !Number.isNaN(truth[entry.sender]) ? truth[entry.sender] : null,
  }));
}
