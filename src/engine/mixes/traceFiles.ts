import { InputError } from '../errors';
import { toCsv } from '../files/csvWriter';
import { parseJson } from '../files/json';
import { columnKey, Table } from '../files/table';
import { quoted, textOf } from '../files/text';
import { type InputFile, unpack } from '../files/unpack';
import { buildTrace, type Round } from './buildTrace';
import type { Trace } from './trace';
import { traceFromJson, traceToJson } from './traceJson';

const COLUMNS = ['round', 'sender', 'receiver'];
const isHeader = (keys: string[]) => COLUMNS.every((key) => keys.includes(key));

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

function traceFromTable(table: Table): Trace {
  const header = table.findHeader(isHeader);
  if (!header && !/^\d+$/.test(table.head[0]?.cells[0] ?? '')) {
    throw table.error(
      table.head[0]?.line ?? 1,
      'a trace is JSON, or a table with the columns round, sender and receiver.',
    );
  }
  const keys = header?.cells.map(columnKey) ?? COLUMNS;
  const columns = COLUMNS.map((key) => keys.indexOf(key));
  const rounds = new Map<string, Round>();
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
    const round = rounds.get(label) ?? { senders: [], receivers: [] };
    rounds.set(label, round);
    if (sender) round.senders.push(sender);
    if (receiver) round.receivers.push(receiver);
  });
  const ordered = [...rounds];
  if (isNumbered) ordered.sort(([a], [b]) => Number(a) - Number(b));
  return buildTrace(
    ordered.map(([, round]) => round),
    null,
    ordered.map(([label]) => label),
  );
}

/** CSV leaves out the truth. */
export function writeTrace(trace: Trace, format: 'json' | 'csv'): string {
  const json = traceToJson(trace);
  if (format === 'json') return `${JSON.stringify(json)}\n`;
  if (json.rounds.some((round) => round.edges || round.known)) {
    throw new InputError('CSV cannot hold weights or known links. Save this trace as JSON.');
  }
  const rows = json.rounds.flatMap(({ senders, receivers }, t) =>
    senders.map((sender, i) => [t, sender, receivers[i]]),
  );
  return toCsv([COLUMNS, ...rows]);
}
