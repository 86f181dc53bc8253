import { InputError } from '../../errors';
import { quoted } from '../../files/text';
import type { Round } from './buildTrace';

/** Unlike "Doe, Jane": in brackets, in three parts, or divided as no name is. */
const PLAIN_LIST = /^(\[|\{|c?\().*,.*[\]})]$|,.*,|\S\s*[;|]\s*\S|\S,\S/;

/** Refuses a table with one row for each round, whose cells list the round's people. */
export function checkNoLists(rounds: Round[]): void {
  if (rounds.some(({ senders, receivers }) => senders.length > 1 || receivers.length > 1)) return;
  const list =
    listAmong(rounds.flatMap(({ senders }) => senders)) ??
    listAmong(rounds.flatMap(({ receivers }) => receivers));
  if (!list) return;
  throw new InputError(
    `Each round has one row, and ${quoted(list)} looks like a list of names. Give each sender and receiver a row, with the round repeated, or write the trace as JSON.`,
  );
}

function listAmong(cells: string[]): string | undefined {
  // A name's words keep their places, while a list's names turn up first in one cell and later in another.
  const parts = cells.map((cell) => cell.split(/[,\s]+/));
  const first = new Set(parts.map(([word]) => word));
  const lists = cells.filter(
    (cell, at) => PLAIN_LIST.test(cell) || parts[at].slice(1).some((word) => first.has(word)),
  );
  return 2 * lists.length > cells.length ? lists[0] : undefined;
}
