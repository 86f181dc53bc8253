import { InputError } from '../../errors';
import { toCsv } from '../../files/csvWriter';
import { textOf } from '../../files/decode';
import { parseJson } from '../../files/json';
import { type InputFile, unpack } from '../../files/unpack';
import { hasPool, type Trace } from '../trace';
import { COLUMNS, TRUE_SENDER, traceFromCsv } from './traceCsv';
import { traceFromJson } from './traceJson';
import { traceToJson } from './traceToJson';

/** JSON or CSV, told apart by content, and perhaps compressed. */
export async function readTrace(file: InputFile): Promise<Trace> {
  const files = await unpack([file]);
  if (files.length > 1) {
    throw new InputError(`${file.name} holds ${files.length} files. Open one trace at a time.`);
  }
  const text = textOf(files[0].bytes);
  return /^\s*[{[]/.test(text)
    ? traceFromJson(parseJson(text, file.name))
    : traceFromCsv(text, file.name);
}

/** A simulation's CSV leaves out the truth, so that it can be handed to a class. */
export function writeTrace(trace: Trace, format: 'json' | 'csv', isSimulated = false): string {
  const json = traceToJson(trace);
  if (format === 'json') return `${JSON.stringify(json)}\n`;
  if (hasPool(trace)) throw new InputError('A pool mix is saved as JSON, not CSV. Choose JSON.');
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
