import { MISSING } from '../../files/tables/ends';
import { fitsPool, type TableRound } from './trueSenders';

/** What a tool or a person writes in a cell that is meant to be blank. It could also be a name. */
export const isMark = (cell: string) => cell.length <= 4 && (cell === '-' || MISSING.test(cell));

const marksIn = (names: string[]) => names.filter(isMark).length;

/**
 * Whether the marks stand for blank cells, given the rounds as read with them for names. Outside a
 * pool's padding a mark does no harm as a name: it stands for someone unknown.
 */
export function areBlanks(rounds: TableRound[]): boolean {
  return !isBorneOutAsNames(rounds) && isPadding(rounds);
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
