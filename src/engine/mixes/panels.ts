import type { Problem } from './problem';
import { Counter, type Counts } from './roundCounts';

/** One round's outputs against the inputs that they can be, with repeats merged. */
export interface Panel {
  /** Each row is one receiver. */
  receivers: Counts;
  /** Each column is one sender's inputs in one round: a group, which other panels may share. */
  group: Int32Array;
  sender: Int32Array;
  count: Float64Array;
  weight: Float64Array;
}

/** Whether every output is joined to whole rounds, in the same way as the rest of its own. */
export function isRoundWise({ trace, graph }: Problem): boolean {
  if (!trace.spans) return true;
  const { start, from, to, weight } = graph.spans;
  const boundaries = new Set(trace.inputStart);
  return trace.outputStart.subarray(1).every((end, t) => {
    const first = trace.outputStart[t];
    const length = start[first + 1] - start[first];
    for (let output = first; output < end; output++) {
      if (start[output + 1] - start[output] !== length) return false;
      for (let k = 0; k < length; k++) {
        const [span, model] = [start[output] + k, start[first] + k];
        if (!boundaries.has(from[span]) || !boundaries.has(to[span])) return false;
        if (from[span] !== from[model] || weight[span] !== weight[model]) return false;
      }
    }
    return true;
  });
}

/** Known links are left out, and their inputs are in group -1. */
export function panelsOf({ trace, graph: { spans }, rounds }: Problem) {
  const { inputStart, outputStart, known } = trace;
  const groupOf = new Int32Array(trace.sender.length);
  for (const input of known) if (input >= 0) groupOf[input] = -1;
  const groupSender: number[] = [];
  const latestGroup = new Int32Array(trace.senderIds.length).fill(-1);
  for (let t = 0; t < rounds; t++) {
    const firstGroup = groupSender.length;
    for (let input = inputStart[t]; input < inputStart[t + 1]; input++) {
      if (groupOf[input] < 0) continue;
      const sender = trace.sender[input];
      if (latestGroup[sender] < firstGroup) latestGroup[sender] = groupSender.push(sender) - 1;
      groupOf[input] = latestGroup[sender];
    }
  }

  const receivers = new Counter(trace.receiverIds.length);
  const groups = new Counter(groupSender.length);
  const groupWeight = new Float64Array(groupSender.length);
  const panels = Array.from({ length: rounds }, (_, t): Panel => {
    const [first, end] = [outputStart[t], outputStart[t + 1]];
    for (let output = first; output < end; output++) {
      if (known[output] < 0) receivers.add(trace.receiver[output], 1);
    }
    for (let k = spans.start[first]; receivers.size > 0 && k < spans.start[first + 1]; k++) {
      for (let input = spans.from[k]; input < spans.to[k]; input++) {
        if (groupOf[input] < 0) continue;
        groups.add(groupOf[input], 1);
        groupWeight[groupOf[input]] = spans.weight[k];
      }
    }
    const { who: group, count } = groups.take();
    const weight = Float64Array.from(group, (g) => groupWeight[g]);
    const heaviest = weight.reduce((a, b) => Math.max(a, b), 0);
    return {
      receivers: receivers.take(),
      group,
      sender: group.map((g) => groupSender[g]),
      count,
      weight: weight.map((value) => value / heaviest),
    };
  });
  return { panels, groupOf, groupCount: groupSender.length };
}
