import { InputError } from '../../errors';
import { roundCount, roundOf, type Spans, type Trace } from '../trace';
import { buildTrace, type Edge, type Round } from './buildTrace';

const VERSION = 1;

export interface TraceJson {
  version: number;
  target?: string;
  rounds: Round[];
}

type Check = (value: unknown) => boolean;

const isName: Check = (value) =>
  (typeof value === 'string' && value !== '') || Number.isSafeInteger(value);
const isIndex: Check = (value) => Number.isInteger(value) && Number(value) >= 0;
const isIndexOrAll: Check = (value) => value === null || isIndex(value);
const isWeight: Check = (value) => Number.isFinite(value) && Number(value) >= 0;
const tupleOf =
  (...checks: Check[]): Check =>
  (value) =>
    Array.isArray(value) && value.length === checks.length && checks.every((ok, i) => ok(value[i]));

/** What each item of a round's lists must be. */
const ITEMS: Record<Exclude<keyof Round, 'label'>, [Check, string]> = {
  senders: [isName, 'a name'],
  receivers: [isName, 'a name'],
  weights: [(row) => Array.isArray(row) && row.every(isWeight), 'a row of numbers, none negative'],
  edges: [tupleOf(isIndex, isIndexOrAll, isIndexOrAll, isWeight), '[round, input, output, weight]'],
  known: [tupleOf(isIndex, isIndex), '[input, output]'],
  truth: [tupleOf(isIndex, isIndex), '[round, input]'],
};

export function traceFromJson(value: unknown): Trace {
  const { version = VERSION, rounds, target }: Record<string, unknown> = Object(value);
  if (Number(version) !== VERSION) {
    throw new InputError(
      `The trace has version ${quote(version)}, and this anonscope reads ${VERSION}. Update it.`,
    );
  }
  if (!Array.isArray(rounds)) {
    throw new InputError('A trace needs "rounds": a list of {"senders": […], "receivers": […]}.');
  }
  return buildTrace(rounds.map(readRound), isName(target) ? String(target) : null);
}

function readRound(value: unknown, t: number): Round {
  const round = Object(value);
  for (const [field, [isValid, expected]] of Object.entries(ITEMS)) {
    const list = round[field] ?? null;
    if (list === null && field !== 'senders' && field !== 'receivers') continue;
    if (!Array.isArray(list)) throw new InputError(`Round ${t} needs "${field}" to be a list.`);
    const bad = list.findIndex((item) => !isValid(item));
    if (bad >= 0) {
      throw new InputError(
        `Round ${t}: item ${bad} of "${field}" must be ${expected}, not ${quote(list[bad])}.`,
      );
    }
  }
  const label = round.label ?? undefined;
  if (label !== undefined && !isName(label)) {
    throw new InputError(
      `Round ${t}: "label" must be a name or a whole number, not ${quote(label)}.`,
    );
  }
  return {
    ...round,
    label: label?.toString(),
    senders: round.senders.map(String),
    receivers: round.receivers.map(String),
  };
}

function quote(value: unknown): string {
  return String(JSON.stringify(value)).slice(0, 60);
}

export function traceToJson(trace: Trace): TraceJson {
  const { inputStart, outputStart, spans, truth, roundLabels, suggestedTarget } = trace;
  const rounds = Array.from({ length: roundCount(trace) }, (_, t) => {
    const ofOutputs = (column: Int32Array) => [
      ...column.subarray(outputStart[t], outputStart[t + 1]),
    ];
    const senders = trace.sender.subarray(inputStart[t], inputStart[t + 1]);
    const round: Round = {
      ...(roundLabels && { label: roundLabels[t] }),
      senders: Array.from(senders, (sender) => trace.senderIds[sender]),
      receivers: ofOutputs(trace.receiver).map((receiver) => trace.receiverIds[receiver]),
    };
    const known = ofOutputs(trace.known).flatMap((input, j): [number, number][] =>
      input < 0 ? [] : [[input - inputStart[t], j]],
    );
    if (spans) round.edges = edgesInto(trace, spans, t);
    if (known.length > 0) round.known = known;
    if (truth) round.truth = ofOutputs(truth).map((input) => placeOf(trace, input));
    return round;
  });
  return { version: VERSION, ...(suggestedTarget !== null && { target: suggestedTarget }), rounds };
}

function placeOf({ inputStart }: Trace, input: number): [round: number, input: number] {
  const round = roundOf(inputStart, input);
  return [round, input - inputStart[round]];
}

/** Edges that all the round's outputs share are written once. */
function edgesInto(trace: Trace, { start, from, to, weight }: Spans, t: number): Edge[] {
  const first = trace.outputStart[t];
  const lists = Array.from({ length: trace.outputStart[t + 1] - first }, (_, j) =>
    Array.from({ length: start[first + j + 1] - start[first + j] }, (_, offset): Edge => {
      const span = start[first + j] + offset;
      const [round, input] = placeOf(trace, from[span]);
      return [round, to[span] - from[span] > 1 ? null : input, null, weight[span]];
    }),
  );
  if (new Set(lists.map(String)).size === 1) return lists[0];
  return lists.flatMap((edges, j) => edges.map(([round, i, , w]): Edge => [round, i, j, w]));
}
