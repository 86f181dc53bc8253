import { InputError } from '../../errors';
import { toCsv } from '../../files/csvWriter';
import { textOf } from '../../files/decode';
import { parseJson } from '../../files/json';
import { columnKey, Table } from '../../files/table';
import { namedEnds } from '../../files/tables/headings';
import { quoted } from '../../files/text';
import { type InputFile, unpack } from '../../files/unpack';
import { plainName, type Trace } from '../trace';
import { buildTrace, type Round } from './buildTrace';
import { traceFromJson } from './traceJson';
import { traceToJson } from './traceToJson';

const COLUMNS = ['round', 'sender', 'receiver'];
const TRUE_SENDER = 'true_sender';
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

/** JSON or CSV, told apart by content, and perhaps compressed. */
export async function readTrace(file: InputFile): Promise<Trace> {
  const files = await unpack([file]);
  if (files.length > 1) {
    throw new InputError(`${file.name} holds ${files.length} files. Open one trace at a time.`);
  }
  const text = textOf(files[0].bytes);
  return /^\s*[{[]/.test(text)
    ? traceFromJson(parseJson(text, file.name))
    : traceFromTable(tableOf(text, file.name));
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

interface TableRound extends Round {
  label: string;
  /** For each output, what its row says of its true sender. */
  claims: { line: number; sender: string }[];
}

function traceFromTable(table: Table): Trace {
  const header = table.findHeader(isHeader);
  if (!header && !/^\d+$/.test(table.head[0]?.cells[0] ?? '')) {
    throw table.error(
      table.head[0]?.line ?? 1,
      'a trace is JSON, or a table with the columns round, sender and receiver.',
    );
  }
  const keys = header?.cells.map(columnKey) ?? COLUMNS;
  const columns = columnsIn(keys);
  const truthColumn = keys.indexOf(columnKey(TRUE_SENDER));
  const rounds = new Map<string, TableRound>();
  let isNumbered: boolean | undefined;
  table.forEachRow(header?.line ?? 0, ({ cells, line }) => {
    const [label, sender, receiver] = columns.map((column) => cells[column]);
    if (!label) throw table.error(line, 'the round is empty. Fill it in.');
    const isNumber = Number.isFinite(Number(label));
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
    // 7, 07 and 7.0 are one round.
    const key = Number.isSafeInteger(Number(label)) ? String(Number(label)) : plainName(label);
    const round = rounds.get(key) ?? { label, senders: [], receivers: [], claims: [] };
    rounds.set(key, round);
    if (sender) round.senders.push(sender);
    if (receiver) round.receivers.push(receiver);
    if (receiver && truthColumn >= 0) round.claims.push({ line, sender: cells[truthColumn] ?? '' });
  });
  const ordered = inOrder([...rounds.values()], isNumbered ? Number : timeOf);
  if (ordered.some(({ claims }) => claims.some(({ sender }) => sender))) {
    ordered.forEach((round, t) => {
      round.truth = trueInputsOf(round, table).map((input) => [t, input]);
    });
  }
  return buildTrace(ordered, null);
}

/** The rounds stay in the file's order unless every label has a place. */
function inOrder(rounds: TableRound[], placeOf: (label: string) => number): TableRound[] {
  const placed = rounds.map((round) => ({ round, place: placeOf(round.label) }));
  if (!placed.every(({ place }) => Number.isFinite(place))) return rounds;
  return placed.sort((a, b) => a.place - b.place).map(({ round }) => round);
}

/** NaN unless the label is a date with the year first, as other orders of day and month are ambiguous. */
function timeOf(label: string): number {
  return /^\d{4}[-/]\d\d[-/]\d\d/.test(label) ? Date.parse(label) : Number.NaN;
}

/** Gives each output one of its true sender's inputs in the round. */
function trueInputsOf({ label, senders, claims }: TableRound, table: Table): number[] {
  const unclaimed = new Map(senders.map((name): [string, number[]] => [plainName(name), []]));
  for (let input = senders.length - 1; input >= 0; input--)
    unclaimed.get(plainName(senders[input]))?.push(input);
  return claims.map(({ line, sender }) => {
    if (!sender)
      throw table.error(line, `${TRUE_SENDER} is empty. Give it in every row or in none.`);
    const inputs = unclaimed.get(plainName(sender));
    const input = inputs?.pop();
    if (input !== undefined) return input;
    const fault = inputs
      ? 'is the true sender of more messages than they sent'
      : 'is the true sender, but sent nothing';
    throw table.error(line, `${quoted(sender)} ${fault} in round ${label}. Check ${TRUE_SENDER}.`);
  });
}

/** A simulation's CSV leaves out the truth, so that it can be handed to a class. */
export function writeTrace(trace: Trace, format: 'json' | 'csv', isSimulated = false): string {
  const json = traceToJson(trace);
  if (format === 'json') return `${JSON.stringify(json)}\n`;
  if (json.rounds.some((round) => round.edges || round.known)) {
    throw new InputError('CSV cannot hold weights or known links. Save this trace as JSON.');
  }
  const keepsTruth = trace.truth !== null && !isSimulated;
  if (keepsTruth && json.rounds.some(({ truth }, t) => truth?.some(([from]) => from !== t))) {
    throw new InputError('CSV cannot hold a truth that crosses rounds. Save this trace as JSON.');
  }
  const columns = keepsTruth ? [...COLUMNS, TRUE_SENDER] : COLUMNS;
  const rows = json.rounds.flatMap(({ label, senders, receivers, truth = [] }, t) => {
    // A row without names keeps an empty round, which says how far apart the others are.
    if (senders.length === 0) return [[label ?? t, ...columns.slice(1).fill('')]];
    return senders.map((sender, i) => {
      const row = [label ?? t, sender, receivers[i]];
      return keepsTruth ? [...row, senders[truth[i][1]]] : row;
    });
  });
  return toCsv([columns, ...rows]);
}
