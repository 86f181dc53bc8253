import type { Table } from '../../files/table';
import { MISSING } from '../../files/tables/ends';
import { quoted } from '../../files/text';
import { fitsPool, type TableRound } from './trueSenders';

/** What a tool or a person writes in a cell that is meant to be blank. It could also be a name. */
export const isMark = (cell: string) => cell.length <= 4 && (cell === '-' || MISSING.test(cell));

const marksIn = (names: string[]) => names.filter(isMark).length;

/**
 * Whether the marks stand for blank cells, given the rounds as read with them for names and the
 * line on which each first appears. Refuses a table that leaves it open.
 */
export function areBlanks(
  marks: Map<string, number>,
  rounds: TableRound[],
  { table, text }: { table: Table; text: string },
): boolean {
  if (marks.size === 0 || isBorneOutAsNames(rounds)) return false;
  if (isPadding(rounds)) return true;
  for (const [mark, line] of marks) {
    // Only NumPy writes nan, and many people are called so.
    if (mark === 'nan' || text.includes(`"${mark}"`)) continue;
    throw table.error(
      line,
      `${quoted(mark)} could be a name or a missing value. If it is a name, put it in double quotes. If not, leave such cells blank.`,
    );
  }
  return false;
}

function isBorneOutAsNames(rounds: TableRound[]): boolean {
  const namesAnyone = rounds.some(({ claims }) => claims.some(({ sender }) => !isMark(sender)));
  return namesAnyone && fitsPool(rounds);
}

/** A pool fills in its first round and drains in its last, and a log of events has a gap in every row. */
function isPadding(rounds: TableRound[]): boolean {
  const gain = ({ senders, receivers }: TableRound) => marksIn(receivers) - marksIn(senders);
  const isOneSided = ({ senders, receivers }: TableRound) =>
    marksIn(senders) + marksIn(receivers) >= Math.max(2, senders.length, receivers.length);
  return gain(rounds[0]) > 1 || gain(rounds[rounds.length - 1]) < -1 || rounds.every(isOneSided);
}
