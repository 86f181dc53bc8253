import type { Table } from '../../files/table';
import { quoted } from '../../files/text';
import { counted } from '../../format';
import { roundCalled } from '../roundWords';
import { plainName } from '../trace';
import type { Round } from './buildTrace';

/** A round as a table's rows give it. */
export interface TableRound extends Round {
  label: string;
  /** For each output, what its row says of its true sender. */
  claims: { line: number; sender: string }[];
}

type Truth = NonNullable<Round['truth']>;

/** A true sender with no input to spare. */
interface Misfit {
  line: number;
  sender: string;
  label: string;
  hasSent: boolean;
  wroteEarlier: boolean;
}

/**
 * Gives each output the oldest input that its true sender has inside. The table does not say which
 * of them it is, and scores go by the sender.
 */
function assign(rounds: TableRound[], isPool: boolean) {
  const sent = new Map<string, { inputs: Truth; taken: number }>();
  const earlier = new Set<string>();
  const misfits: Misfit[] = [];
  const truths = rounds.map(({ label, senders, claims }, t) => {
    if (!isPool) sent.clear();
    const names = senders.map(plainName);
    names.forEach((name, input) => {
      const own = sent.get(name) ?? { inputs: [], taken: 0 };
      own.inputs.push([t, input]);
      sent.set(name, own);
    });
    const truth: Truth = [];
    for (const { line, sender } of claims) {
      const name = plainName(sender);
      const own = sent.get(name);
      if (own && own.taken < own.inputs.length) truth.push(own.inputs[own.taken++]);
      else misfits.push({ line, sender, label, hasSent: !!own, wroteEarlier: earlier.has(name) });
    }
    for (const name of names) earlier.add(name);
    return truth;
  });
  return { truths, misfits };
}

export const fitsPool = (rounds: TableRound[]) => assign(rounds, true).misfits.length === 0;

/** Whether a column holds true senders, perhaps with slips. An unrelated one is far from it. */
export function mostlyFits(rounds: TableRound[], isPool: boolean): boolean {
  const claims = rounds.reduce((count, round) => count + round.claims.length, 0);
  return assign(rounds, isPool).misfits.length <= claims / 20;
}

/** The truth of each round. `column` is the table's own heading for it. */
export function truthsOf(
  rounds: TableRound[],
  { table, column, isPool }: { table: Table; column: string; isPool: boolean },
): Truth[] {
  const { truths, misfits } = assign(rounds, isPool);
  if (misfits.length === 0) return truths;
  const [{ line, sender, label, hasSent }] = misfits;
  if (!sender) throw table.error(line, `${column} is empty. Give it in every row or in none.`);
  const fault = hasSent
    ? 'is the true sender of more messages than they sent'
    : 'is the true sender, but sent nothing';
  const late = isPool ? 0 : misfits.filter(({ wroteEarlier }) => wroteEarlier).length;
  const advice =
    late === 0
      ? `Check ${column}.`
      : `In ${counted(late, 'row')} the true sender wrote in an earlier round, which looks like a pool mix. ` +
        'If it is one, give its whole log, from empty to empty, with blank cells where a round ' +
        `has fewer senders or receivers. If not, check ${column}.`;
  throw table.error(
    line,
    `${quoted(sender)} ${fault} ${isPool ? 'up to' : 'in'} ${roundCalled(label)}. ${advice}`,
  );
}
