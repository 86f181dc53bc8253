import { dot, sum } from '../arrays';
import type { Digraph } from '../graph/digraph';
import type { Random } from '../random';
import { spread } from './components';

const PIVOTS = 24;
const POWER_STEPS_PER_PIVOT = 3;

/**
 * Two axes of unit length that roughly keep hop distances: pivot MDS (Brandes and Pich, 2006).
 * Forces started from random points leave rings and grids tangled; started from this, they do not.
 */
export function sketch(core: Digraph, random: Random): [Float64Array, Float64Array] {
  const columns = centredSquares(pivotHops(core));
  const products = columns.map((column) => Float64Array.from(columns, (to) => dot(column, to)));
  const leadingVector = (apartFrom?: Float64Array) => {
    let vector: Float64Array = Float64Array.from(columns, () => random() - 0.5);
    for (let step = 0; step < POWER_STEPS_PER_PIVOT * columns.length; step++) {
      vector = combine(products, vector);
      if (apartFrom) addScaled(vector, apartFrom, -dot(vector, apartFrom));
      normalise(vector);
    }
    return vector;
  };
  const first = leadingVector();
  return [normalise(combine(columns, first)), normalise(combine(columns, leadingVector(first)))];
}

/** Hops from each of a few nodes, each as far as can be from those before it. */
function pivotHops(core: Digraph): Int32Array[] {
  const nearest = new Int32Array(core.nodeCount).fill(core.nodeCount);
  let pivot = 0;
  return Array.from({ length: Math.min(PIVOTS, core.nodeCount) }, () => {
    const hops = new Int32Array(core.nodeCount).fill(-1);
    spread(core, pivot, hops);
    for (let node = 0; node < hops.length; node++)
      nearest[node] = Math.min(nearest[node], hops[node]);
    for (let node = 0; node < hops.length; node++) if (nearest[node] > nearest[pivot]) pivot = node;
    return hops;
  });
}

function centredSquares(hopColumns: Int32Array[]): Float64Array[] {
  const columns = hopColumns.map((hops) => {
    const squares = new Float64Array(hops).map((hop) => hop * hop);
    const mean = sum(squares) / squares.length;
    return squares.map((square) => square - mean);
  });
  const rowMeans = combine(columns, new Float64Array(columns.length).fill(1 / columns.length));
  for (const column of columns) addScaled(column, rowMeans, -1);
  return columns;
}

function combine(columns: Float64Array[], weights: Float64Array): Float64Array {
  const total = new Float64Array(columns[0].length);
  for (let i = 0; i < columns.length; i++) addScaled(total, columns[i], weights[i]);
  return total;
}

function addScaled(total: Float64Array, vector: Float64Array, factor: number): void {
  for (let i = 0; i < total.length; i++) total[i] += factor * vector[i];
}

function normalise(vector: Float64Array): Float64Array {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  for (let i = 0; i < vector.length; i++) vector[i] /= length;
  return vector;
}
