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
  const open = new Int32Array(inputs);
  const closed = new Int32Array(inputs);

  for (let root = 0; root < outputs; root++) {
    let [openCount, closedCount, reached, output, end] = [0, 0, 0, root, -1];
    while (output >= 0) {
      const { input, value, count } = costsOf(output);
      const offset = reached - outputPrice[output];
      for (let k = 0; k < count; k++) {
        const i = input[k];
        if (closedFor[i] === root) continue;
        const length = offset + value[k] - inputPrice[i];
        if (openFor[i] !== root) {
          openFor[i] = root;
          open[openCount++] = i;
        } else if (length >= distance[i]) continue;
        distance[i] = length;
        via[i] = output;
      }
      if (openCount === 0) return inputOf;
      let nearest = 0;
      reached = Infinity;
      for (let k = 0; k < openCount; k++) {
        const length = distance[open[k]];
        if (length > reached) continue;
        // Among equals, a free input ends the search at once.
        if (length < reached || (outputOf[open[k]] < 0 && outputOf[open[nearest]] >= 0)) {
          reached = length;
          nearest = k;
        }
      }
      end = open[nearest];
      open[nearest] = open[--openCount];
      closedFor[end] = root;
      closed[closedCount++] = end;
      output = outputOf[end];
    }
    outputPrice[root] += reached;
    for (let k = 0; k < closedCount - 1; k++) {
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
