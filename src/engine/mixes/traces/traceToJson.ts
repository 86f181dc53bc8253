import { roundCount, roundOf, type Spans, type Trace } from '../trace';
import type { Edge, Round } from './buildTrace';

export const VERSION = 1;

export interface TraceJson {
  version: number;
  target?: string;
  rounds: Round[];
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
