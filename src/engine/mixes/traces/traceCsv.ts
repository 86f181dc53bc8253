import { InputError } from '../../errors';
import { columnKey, Table } from '../../files/table';
import { namedEnds } from '../../files/tables/headings';
import { quoted } from '../../files/text';
import { ROUND_WORD, roundCalled } from '../roundWords';
import { plainName, type Trace } from '../trace';
import { areBlanks, isMark } from './blankMarks';
import { buildTrace } from './buildTrace';
import { poolEdgesOf, poolFlowsOf } from './loggedPool';
import { checkNoLists } from './nameLists';
import { orderInTime, orderOf, roundNumber, roundNumbers } from './roundOrder';
import { fitsPool, mostlyFits, type TableRound, truthsOf } from './trueSenders';

export const COLUMNS = ['round', 'sender', 'receiver'];
export const TRUE_SENDER = 'true_sender';
const TRUTH_KEYS = [TRUE_SENDER, 'actual_sender', 'real_sender'].map(columnKey);
/** These may head something else, so their cells decide. */
const POSSIBLE_TRUTH_KEYS = [...TRUTH_KEYS.map((key) => `${key}id`), 'groundtruth', 'truth'];
const ROUND = new RegExp(`^(${ROUND_WORD})(id|no)?$`);

interface Log {
  rounds: TableRound[];
  truthHeading: string;
  /** The names that may stand for a blank. */
  marks: Set<string>;
}

/** Where the round, the sender and the receiver are, in any words that an edge list may use. -1 is none. */
function columnsIn(keys: string[]): number[] {
  const exact = COLUMNS.map((key) => keys.indexOf(key));
  if (!exact.includes(-1)) return exact;
  const { source = -1, target = -1 } =
    namedEnds(keys).find(({ kind }) => kind !== 'numbered') ?? {};
  return [keys.findIndex((key) => ROUND.test(key)), source, target];
}

const isHeader = (keys: string[]) => !columnsIn(keys).includes(-1);

export function traceFromCsv(text: string, name: string): Trace {
  const table = tableOf(text, name);
  const log = logIn(table, () => false);
  if (log.marks.size === 0 || !areBlanks(log.rounds)) return traceOf(log, table);
  try {
    return traceOf(logIn(table, isMark), table);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const marks = [...log.marks].map((mark) => quoted(mark)).join(' or ');
    throw new InputError(
      `${error.message} Cells with ${marks} were taken as blank. If that is someone's name, change it.`,
    );
  }
}

function traceOf({ rounds, truthHeading }: Log, table: Table): Trace {
  checkNoLists(rounds);
  const hasClaims = rounds.some(({ claims }) => claims.some(({ sender }) => sender));
  const flows = poolFlowsOf(rounds, () => hasClaims && fitsPool(rounds));
  const hasTruth =
    hasClaims &&
    (TRUTH_KEYS.includes(columnKey(truthHeading)) || mostlyFits(rounds, flows !== null));
  const edges = flows && poolEdgesOf(flows);
  const truths = hasTruth
    ? truthsOf(rounds, { table, column: truthHeading, isPool: flows !== null })
    : null;
  rounds.forEach((round, t) => {
    round.edges = edges?.[t];
    round.truth = truths?.[t];
  });
  return buildTrace(rounds, null);
}

/** A table passes over lines that start with #, which must not cost the trace a message. */
function tableOf(text: string, name: string): Table {
  const table = new Table(text, name);
  for (const { 0: line, index } of text.matchAll(/^#\S.*/gm)) {
    const keys = line.split(table.delimiter).map(columnKey);
    if (keys.length < COLUMNS.length || isHeader(keys)) continue;
    throw table.error(
      text.slice(0, index).split(/\r\n?|\n/).length,
      `${quoted(line)} could be a row or a comment. Put its first cell in quotes, or a space after the #.`,
    );
  }
  return table;
}

function logIn(table: Table, isBlank: (cell: string) => boolean): Log {
  const header = table.findHeader(isHeader);
  if (!header && !/^\d[\d,]*$/.test(table.head[0]?.cells[0] ?? '')) {
    throw table.error(
      table.head[0]?.line ?? 1,
      'a trace is JSON, or a table with the columns round, sender and receiver.',
    );
  }
  const keys = header?.cells.map(columnKey) ?? COLUMNS;
  const columns = columnsIn(keys);
  const truthColumn =
    [...TRUTH_KEYS, ...POSSIBLE_TRUTH_KEYS].map((key) => keys.indexOf(key)).find((at) => at >= 0) ??
    -1;
  const byLabel = new Map<string, TableRound>();
  const marks = new Set<string>();
  const nameIn = (cell = '') => (isBlank(cell) ? '' : cell);
  let isNumbered: boolean | undefined;
  table.forEachRow(header?.line ?? 0, ({ cells, line }) => {
    const label = cells[columns[0]];
    const [sender, receiver] = [nameIn(cells[columns[1]]), nameIn(cells[columns[2]])];
    if (!label) throw table.error(line, 'the round is empty. Fill it in.');
    const isNumber = Number.isFinite(roundNumber(label));
    isNumbered ??= isNumber;
    if (isNumber !== isNumbered) {
      throw table.error(
        line,
        `${roundCalled(label) === label ? '' : 'round '}${quoted(label)} is unlike those above. Use only numbers or only names.`,
      );
    }
    if (cells.length > keys.length) {
      throw table.error(line, `expected ${keys.length} cells, not ${cells.length}.`);
    }
    const key = plainName(label);
    const round = byLabel.get(key) ?? { label, senders: [], receivers: [], claims: [] };
    byLabel.set(key, round);
    if (sender) round.senders.push(sender);
    if (receiver) round.receivers.push(receiver);
    if (receiver && truthColumn >= 0)
      round.claims.push({ line, sender: nameIn(cells[truthColumn]) });
    for (const name of [sender, receiver]) if (isMark(name)) marks.add(name);
  });
  const rounds = [...byLabel.values()];
  return {
    rounds: isNumbered ? byNumber(rounds) : orderInTime(labelsOf(rounds)).map((at) => rounds[at]),
    truthHeading: header?.cells[truthColumn] ?? TRUE_SENDER,
    marks,
  };
}

const labelsOf = (rounds: TableRound[]) => rounds.map(({ label }) => label);

/** 7, 07 and 7.0 are one round. */
function byNumber(rounds: TableRound[]): TableRound[] {
  const numbers = roundNumbers(labelsOf(rounds));
  const merged: TableRound[] = [];
  let latest = Number.NaN;
  for (const at of orderOf(numbers)) {
    if (numbers[at] === latest && Number.isSafeInteger(latest)) {
      const round = merged[merged.length - 1];
      for (const sender of rounds[at].senders) round.senders.push(sender);
      for (const receiver of rounds[at].receivers) round.receivers.push(receiver);
      for (const claim of rounds[at].claims) round.claims.push(claim);
    } else merged.push(rounds[at]);
    latest = numbers[at];
  }
  return merged;
}
