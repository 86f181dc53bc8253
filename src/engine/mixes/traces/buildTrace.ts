import { InputError } from '../../errors';
import { counted, formatCount } from '../../format';
import { roundCalled } from '../roundWords';
import { MAX_MESSAGES, plainName, type Spans, type Trace } from '../trace';

/** The input's round, the input, the output and a weight. Null stands for each one of the round. */
export type Edge = [round: number, input: number | null, output: number | null, weight: number];

export interface Round {
  label?: string;
  senders: string[];
  receivers: string[];
  weights?: number[][];
  edges?: Edge[];
  known?: [input: number, output: number][];
  /** For each output. */
  truth?: [round: number, input: number][];
}

export const MAX_SPANS = 30_000_000;

export function checkMessageCount(messages: number): void {
  if (messages <= MAX_MESSAGES) return;
  throw new InputError(
    `A trace can hold ${formatCount(MAX_MESSAGES)} messages, and this one has ` +
      `${formatCount(messages)}. Use fewer or smaller rounds.`,
  );
}

/** Checks that the rounds fit together, and packs them. */
export function buildTrace(rounds: Round[], suggestedTarget: string | null): Trace {
  const senders = numbered(rounds.map((round) => round.senders));
  const receivers = numbered(rounds.map((round) => round.receivers));
  checkSides(rounds);
  const target = suggestedTarget && plainName(suggestedTarget);
  return {
    senderIds: senders.ids,
    receiverIds: receivers.ids,
    inputStart: senders.start,
    outputStart: receivers.start,
    sender: senders.of,
    receiver: receivers.of,
    spans: rounds.some((round) => round.weights || round.edges)
      ? spansOf(rounds, senders.start, receivers.of.length)
      : null,
    known: knownOf(rounds, senders.start, receivers.start),
    truth: rounds.some((round) => round.truth) ? truthOf(rounds, senders.start) : null,
    roundLabels: rounds.some(({ label }) => label !== undefined)
      ? rounds.map(({ label }, t) => label ?? String(t))
      : null,
    suggestedTarget: target !== null && receivers.ids.includes(target) ? target : null,
  };
}

function numbered(lists: string[][]) {
  const start = new Int32Array(lists.length + 1);
  lists.forEach((names, t) => {
    start[t + 1] = start[t] + names.length;
  });
  checkMessageCount(start[lists.length]);
  const of = new Int32Array(start[lists.length]);
  const index = new Map<string, number>();
  let message = 0;
  for (const names of lists) {
    for (const name of names.map(plainName)) {
      let number = index.get(name);
      if (number === undefined) {
        number = index.size;
        index.set(name, number);
      }
      of[message++] = number;
    }
  }
  return { ids: [...index.keys()], start, of };
}

export function describeSides({ label, senders, receivers }: Round, t: number): string {
  return `${roundCalled(label ?? String(t), 'Round')} has ${counted(senders.length, 'sender')} and ${counted(receivers.length, 'receiver')}.`;
}

function checkSides(rounds: Round[]): void {
  const isPool = rounds.some((round) => round.edges);
  let held = 0;
  rounds.forEach((round, t) => {
    held += round.senders.length - round.receivers.length;
    if (held === 0 || (isPool && held > 0 && t < rounds.length - 1)) return;
    const advice = isPool
      ? `That leaves ${held} in the pool, which cannot fall below 0 and must end empty.`
      : 'Give it as many of each, or describe a pool mix with "edges".';
    throw new InputError(`${describeSides(round, t)} ${advice}`);
  });
  if (rounds.every((round) => round.senders.length === 0)) {
    throw new InputError('The trace has no messages. Add a round with senders and receivers.');
  }
}

function checkIndex(t: number, field: string, what: string, index: number, count: number): void {
  if (index < count) return;
  throw new InputError(
    `Round ${t}: "${field}" names ${what} ${index}, which is not among the first ${count}. ` +
      'Indices start at 0.',
  );
}

function edgesOf({ senders, receivers, weights, edges }: Round, t: number): Edge[] {
  if (!weights) return edges ?? [[t, null, null, 1]];
  if (edges) throw new InputError(`Round ${t} has both "weights" and "edges". Keep one.`);
  if (weights.length !== senders.length || weights.some((row) => row.length !== receivers.length)) {
    throw new InputError(
      `Round ${t}: "weights" needs ${counted(senders.length, 'row')}, one per sender, ` +
        `of ${counted(receivers.length, 'number')} each.`,
    );
  }
  return weights.flatMap((row, i) => row.map((weight, j): Edge => [t, i, j, weight]));
}

function spansOf(rounds: Round[], inputStart: Int32Array, outputs: number): Spans {
  const start = new Int32Array(outputs + 1);
  const [from, to, weights]: number[][] = [[], [], []];
  let output = 0;
  rounds.forEach((round, t) => {
    const lists = round.receivers.map((): [number, number, number][] => []);
    let spanCount = from.length;
    for (const [source, i, j, weight] of edgesOf(round, t)) {
      checkIndex(t, 'edges', 'round', source, t + 1);
      if (i !== null) checkIndex(t, 'edges', 'input', i, rounds[source].senders.length);
      if (j !== null) checkIndex(t, 'edges', 'output', j, lists.length);
      const first = inputStart[source] + (i ?? 0);
      const end = i === null ? inputStart[source + 1] : first + 1;
      if (weight === 0 || first === end) continue;
      spanCount += j === null ? lists.length : 1;
      if (spanCount > MAX_SPANS) {
        throw new InputError(
          `Round ${t} takes the trace past ${formatCount(MAX_SPANS)} edges. Use fewer rounds.`,
        );
      }
      for (const list of j === null ? lists : [lists[j]]) list.push([first, end, weight]);
    }
    lists.forEach((list, j) => {
      let reached = 0;
      for (const [first, end, weight] of list.sort((a, b) => a[0] - b[0])) {
        if (first < reached) {
          throw new InputError(`Round ${t} joins output ${j} to one input twice. Keep one edge.`);
        }
        reached = end;
        from.push(first);
        to.push(end);
        weights.push(weight);
      }
      start[++output] = from.length;
    });
  });
  return {
    start,
    from: new Int32Array(from),
    to: new Int32Array(to),
    weight: new Float64Array(weights),
  };
}

function knownOf(rounds: Round[], inputStart: Int32Array, outputStart: Int32Array): Int32Array {
  const known = new Int32Array(outputStart[rounds.length]).fill(-1);
  const taken = new Uint8Array(known.length);
  rounds.forEach((round, t) => {
    for (const [i, j] of round.known ?? []) {
      checkIndex(t, 'known', 'input', i, round.senders.length);
      checkIndex(t, 'known', 'output', j, round.receivers.length);
      const [input, output] = [inputStart[t] + i, outputStart[t] + j];
      if (known[output] === input) continue;
      if (known[output] >= 0 || taken[input]) {
        throw new InputError(
          `Round ${t} has no possible matching: the known link [${i}, ${j}] shares a message ` +
            'with another. Remove one of them.',
        );
      }
      known[output] = input;
      taken[input] = 1;
    }
  });
  return known;
}

function truthOf(rounds: Round[], inputStart: Int32Array): Int32Array {
  const truth = new Int32Array(inputStart[rounds.length]);
  let output = 0;
  rounds.forEach((round, t) => {
    if ((round.truth?.length ?? 0) !== round.receivers.length) {
      throw new InputError(
        `Round ${t}: "truth" needs one [round, input] per receiver. Give it in every round or none.`,
      );
    }
    for (const [source, i] of round.truth ?? []) {
      checkIndex(t, 'truth', 'round', source, t + 1);
      checkIndex(t, 'truth', 'input', i, rounds[source].senders.length);
      truth[output++] = inputStart[source] + i;
    }
  });
  return truth;
}
