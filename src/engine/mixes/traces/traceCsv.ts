import { columnKey, Table } from '../../files/table';
import { namedEnds } from '../../files/tables/headings';
import { quoted } from '../../files/text';
import { plainName, type Trace } from '../trace';
import { buildTrace } from './buildTrace';
import { poolEdgesOf, poolFlowsOf } from './loggedPool';
import { orderInTime, orderOf, roundNumber, roundNumbers } from './roundOrder';
import { fitsPool, type TableRound, truthsOf } from './trueSenders';

export const COLUMNS = ['round', 'sender', 'receiver'];
export const TRUE_SENDER = 'true_sender';
const TRUTH_KEYS = [TRUE_SENDER, 'actual_sender', 'real_sender'].map(columnKey);
const ROUND =
  /^(round|batch|runde|ronde|ronda|rodada|runda|tour|turno|раунд|轮次|ラウンド)(id|no)?$/;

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
  const { rounds, truthHeading } = roundsIn(table);
  const hasTruth = rounds.some(({ claims }) => claims.some(({ sender }) => sender));
  const flows = poolFlowsOf(rounds, () => hasTruth && fitsPool(rounds));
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

function roundsIn(table: Table): { rounds: TableRound[]; truthHeading: string } {
  const header = table.findHeader(isHeader);
  if (!header && !/^\d[\d,]*$/.test(table.head[0]?.cells[0] ?? '')) {
    throw table.error(
      table.head[0]?.line ?? 1,
      'a trace is JSON, or a table with the columns round, sender and receiver.',
    );
  }
  const keys = header?.cells.map(columnKey) ?? COLUMNS;
  const columns = columnsIn(keys);
  const truthColumn = TRUTH_KEYS.map((key) => keys.indexOf(key)).find((at) => at >= 0) ?? -1;
  const byLabel = new Map<string, TableRound>();
  let isNumbered: boolean | undefined;
  table.forEachRow(header?.line ?? 0, ({ cells, line }) => {
    const [label, sender, receiver] = columns.map((column) => cells[column]);
    if (!label) throw table.error(line, 'the round is empty. Fill it in.');
    const isNumber = Number.isFinite(roundNumber(label));
    isNumbered ??= isNumber;
    if (isNumber !== isNumbered) {
      throw table.error(
        line,
        `round ${quoted(label)} is unlike those above. Use only numbers or only names.`,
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
    if (receiver && truthColumn >= 0) round.claims.push({ line, sender: cells[truthColumn] ?? '' });
  });
  const rounds = [...byLabel.values()];
  return {
    rounds: isNumbered ? byNumber(rounds) : orderInTime(labelsOf(rounds)).map((at) => rounds[at]),
    truthHeading: header?.cells[truthColumn] ?? TRUE_SENDER,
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
