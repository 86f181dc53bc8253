import FlatQueue from 'flatqueue';

/** Some inputs of one output, each with a value: a weight, a cost or a probability. */
export class Row {
  readonly input: Int32Array;
  readonly value: Float64Array;
  count = 0;

  constructor(capacity: number) {
    this.input = new Int32Array(capacity);
    this.value = new Float64Array(capacity);
  }
}

/**
 * The cheapest matching, by shortest augmenting paths. `costsOf` lists an output's candidates when
 * asked, so the graph is never held. Returns each output's input. It stops at the first output that
 * cannot be matched, which is left at -1, as are those after it.
 */
export function cheapestMatching(
  inputs: number,
  outputs: number,
  costsOf: (output: number) => Row,
): Int32Array {
  const inputOf = new Int32Array(outputs).fill(-1);
  const outputOf = new Int32Array(inputs).fill(-1);
  const outputPrice = new Float64Array(outputs);
  const inputPrice = new Float64Array(inputs);
  const distance = new Float64Array(inputs);
  const via = new Int32Array(inputs);
  const openFor = new Int32Array(inputs).fill(-1);
  const closedFor = new Int32Array(inputs).fill(-1);
  const closed = new Int32Array(inputs);
  const queue = new FlatQueue<number>();

  for (let root = 0; root < outputs; root++) {
    /** The nearest free input so far, and its distance. */
    let [end, reached] = [-1, Infinity];
    let closedCount = 0;
    queue.clear();
    for (let output = root, travelled = 0; output >= 0; ) {
      const { input, value, count } = costsOf(output);
      const offset = travelled - outputPrice[output];
      for (let k = 0; k < count; k++) {
        const i = input[k];
        const length = offset + value[k] - inputPrice[i];
        if (length >= reached || closedFor[i] === root) continue;
        if (openFor[i] === root && length >= distance[i]) continue;
        openFor[i] = root;
        distance[i] = length;
        via[i] = output;
        if (outputOf[i] >= 0) queue.push(i, length);
        else [end, reached] = [i, length];
      }
      output = -1;
      while (output < 0 && (queue.peekValue() ?? Infinity) < reached) {
        const i = queue.pop() as number;
        if (closedFor[i] === root) continue;
        closedFor[i] = root;
        closed[closedCount++] = i;
        travelled = distance[i];
        output = outputOf[i];
      }
    }
    if (end < 0) return inputOf;
    outputPrice[root] += reached;
    for (let k = 0; k < closedCount; k++) {
      const i = closed[k];
      outputPrice[outputOf[i]] += reached - distance[i];
      inputPrice[i] -= reached - distance[i];
    }
    while (end >= 0) {
      const freed = inputOf[via[end]];
      outputOf[end] = via[end];
      inputOf[via[end]] = end;
      end = freed;
    }
  }
  return inputOf;
}
