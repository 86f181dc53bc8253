import { type Buckets, bucketBy } from '../../arrays';
import { InputError } from '../../errors';
import type { LinkGraph } from '../links/linkGraph';
import { Counter } from '../links/roundCounts';
import type { Problem } from '../problem';
import { roundCount, type Spans } from '../trace';

/**
 * The possible links, with messages that cannot be told apart merged. A group is one sender's
 * inputs of one round. A panel is a table of the outputs that have the same candidates: a row for
 * each receiver and a column for each group. In a threshold mix, a panel is a round.
 */
export interface Panels {
  /** Of each input. */
  groupOf: Int32Array;
  groupSender: Int32Array;
  groupSize: Int32Array;
  /** Panel p has columns `columnStart[p]` to `columnStart[p + 1] - 1`. */
  columnStart: Int32Array;
  columnGroup: Int32Array;
  /** The chance that an output is one given input of the group, going by the weights alone. */
  columnWeight: Float64Array;
  /** 1 where the group is likely to leave, and 0 in the tail of a pool's delays. */
  columnIsMain: Uint8Array;
  /** Of each output; -1 where it has no bearing on a traced one. */
  rowOf: Int32Array;
  rowPanel: Int32Array;
  rowSize: Int32Array;
  /** Where each row's cells start, and then how many cells there are. */
  cellStart: Int32Array;
  /** The rows of each receiver. Outputs that are not traced have rows under `untraced`. */
  rows: Buckets;
  untraced: number;
}

const MAX_COLUMNS = 5e7;
const MAX_CELLS = 2.5e8;
/** The tail of a group's delays starts below this share of its highest weight. */
const TAIL = 0.2;

export function panelsOf({ trace, graph, traced }: Problem): Panels {
  const { groupOf, groupSender, groupSize } = groupsOf(graph);
  const untraced = trace.receiverIds.length;
  const receiverOf = new Int32Array(trace.receiver.length).fill(untraced);
  const matters = new Uint8Array(graph.blockCount);
  for (const output of traced) {
    receiverOf[output] = trace.receiver[output];
    matters[graph.outputBlock[output]] = 1;
  }

  const [columnStart, cellStart] = [[0], [0]];
  const [columnGroup, columnWeight, rowPanel, rowSize, rowReceiver]: number[][] = [
    [],
    [],
    [],
    [],
    [],
  ];
  const rowOf = new Int32Array(receiverOf.length).fill(-1);
  const latestRow = new Int32Array(untraced + 1).fill(-1);
  const groups = new Counter(groupSize.length);
  const addPanel = (outputs: Int32Array) => {
    const { input, value, count } = graph.candidates(outputs[0]);
    let total = 0;
    for (let k = 0; k < count; k++) total += value[k];
    for (let k = 0; k < count; k++) groups.add(groupOf[input[k]], value[k] / total);
    for (const group of groups.who.subarray(0, groups.size)) {
      columnGroup.push(group);
      columnWeight.push(groups.totals[group] / groupSize[group]);
    }
    const firstRow = rowSize.length;
    for (const output of outputs) {
      const receiver = receiverOf[output];
      if (latestRow[receiver] < firstRow) {
        latestRow[receiver] = rowSize.push(0) - 1;
        rowPanel.push(columnStart.length - 1);
        rowReceiver.push(receiver);
        cellStart.push(cellStart[cellStart.length - 1] + groups.size);
      }
      rowOf[output] = latestRow[receiver];
      rowSize[rowOf[output]]++;
    }
    columnStart.push(columnGroup.length);
    checkFits(columnGroup.length, cellStart[cellStart.length - 1]);
    groups.clear();
  };
  for (let block = 0; block < graph.blockCount; block++) {
    if (matters[block]) graph.forEachAlike(graph.outputsOf(block), addPanel);
  }
  return {
    groupOf,
    groupSender,
    groupSize,
    columnStart: new Int32Array(columnStart),
    columnGroup: new Int32Array(columnGroup),
    columnWeight: new Float64Array(columnWeight),
    columnIsMain: mainColumns(columnGroup, columnWeight, groupSize.length),
    rowOf,
    rowPanel: new Int32Array(rowPanel),
    rowSize: new Int32Array(rowSize),
    cellStart: new Int32Array(cellStart),
    rows: bucketBy(rowReceiver, untraced + 1),
    untraced,
  };
}

function mainColumns(columnGroup: number[], columnWeight: number[], groups: number): Uint8Array {
  const highest = new Float64Array(groups);
  columnGroup.forEach((group, column) => {
    highest[group] = Math.max(highest[group], columnWeight[column]);
  });
  return new Uint8Array(columnGroup.length).map((_, column) =>
    Number(columnWeight[column] > TAIL * highest[columnGroup[column]]),
  );
}

function checkFits(columns: number, cells: number): void {
  if (columns <= MAX_COLUMNS && cells <= MAX_CELLS) return;
  throw new InputError(
    'Too many outputs of this trace have weights of their own for a Vida attack. Use SDA, or fewer rounds.',
  );
}

function groupsOf({ trace, spans, inputBlock }: LinkGraph) {
  const { inputStart, sender } = trace;
  const isSingledOut = inputsWithOwnEdges(spans, sender.length);
  const groupOf = new Int32Array(sender.length);
  const [groupSender, groupSize]: number[][] = [[], []];
  const latestInput = new Int32Array(trace.senderIds.length).fill(-1);
  for (let t = 0; t < roundCount(trace); t++) {
    for (let input = inputStart[t]; input < inputStart[t + 1]; input++) {
      const twin = isSingledOut[input] ? -1 : latestInput[sender[input]];
      if (twin >= inputStart[t] && inputBlock[twin] === inputBlock[input]) {
        groupOf[input] = groupOf[twin];
      } else {
        groupOf[input] = groupSize.push(0) - 1;
        groupSender.push(sender[input]);
      }
      groupSize[groupOf[input]]++;
      if (!isSingledOut[input]) latestInput[sender[input]] = input;
    }
  }
  return {
    groupOf,
    groupSender: new Int32Array(groupSender),
    groupSize: new Int32Array(groupSize),
  };
}

function inputsWithOwnEdges({ from, to }: Spans, inputs: number): Uint8Array {
  const marks = new Uint8Array(inputs);
  for (let span = 0; span < from.length; span++)
    if (to[span] - from[span] === 1) marks[from[span]] = 1;
  return marks;
}
