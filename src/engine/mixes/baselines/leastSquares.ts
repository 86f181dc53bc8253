import { InputError } from '../../errors';
import { formatCount } from '../../format';
import { type Counts, roundCounts } from '../links/roundCounts';
import type { Problem } from '../problem';

type Matrix = Float64Array[];

const RIDGE = 1e-6;
const MAX_UNKNOWNS = 2500;

/**
 * P = (XᵀX + εI)⁻¹XᵀY by sender and receiver, where X and Y count each round's messages. With
 * fewer rounds than senders, the equal form Xᵀ(XXᵀ + εI)⁻¹Y has the smaller system.
 */
export function leastSquaresProfiles({ graph, rounds, trace }: Problem): Matrix {
  const [senders, receivers] = [trace.senderIds.length, trace.receiverIds.length];
  if (Math.min(senders, rounds) > MAX_UNKNOWNS) {
    throw new InputError(
      `LSDA needs at most ${formatCount(MAX_UNKNOWNS)} senders, or at most that many rounds. Use SDA.`,
    );
  }
  const { sent, received } = roundCounts(graph, rounds);
  const profiles = zeros(senders, receivers);
  if (senders <= rounds) {
    const gram = zeros(senders, senders);
    sent.forEach((counts, t) => {
      addOuterProduct(gram, counts, counts);
      addOuterProduct(profiles, counts, received[t]);
    });
    solve(gram, profiles);
    return profiles;
  }
  const gram = zeros(rounds, rounds);
  const solution = zeros(rounds, receivers);
  const dense = new Float64Array(senders);
  sent.forEach((counts, t) => {
    addScaled(dense.fill(0), 1, counts);
    addScaled(solution[t], 1, received[t]);
    for (let u = 0; u <= t; u++) {
      const { who, count } = sent[u];
      for (let k = 0; k < who.length; k++) gram[t][u] += count[k] * dense[who[k]];
    }
  });
  solve(gram, solution);
  sent.forEach(({ who, count }, t) => {
    for (let k = 0; k < who.length; k++) {
      const [profile, row, times] = [profiles[who[k]], solution[t], count[k]];
      for (let r = 0; r < receivers; r++) profile[r] += times * row[r];
    }
  });
  return profiles;
}

function zeros(rows: number, columns: number): Matrix {
  return Array.from({ length: rows }, () => new Float64Array(columns));
}

function addScaled(row: Float64Array, times: number, { who, count }: Counts): void {
  for (let k = 0; k < who.length; k++) row[who[k]] += times * count[k];
}

function addOuterProduct(matrix: Matrix, left: Counts, right: Counts): void {
  for (let k = 0; k < left.who.length; k++) addScaled(matrix[left.who[k]], left.count[k], right);
}

/** Replaces `sides` by (gram + εI)⁻¹ sides, and gram's lower half by its Cholesky factor. */
function solve(gram: Matrix, sides: Matrix): void {
  const size = gram.length;
  for (let i = 0; i < size; i++) {
    const row = gram[i];
    for (let j = 0; j <= i; j++) {
      const other = gram[j];
      let value = row[j];
      for (let k = 0; k < j; k++) value -= row[k] * other[k];
      row[j] = j < i ? value / other[j] : Math.sqrt(Math.max(value, 0) + RIDGE);
    }
  }
  for (let i = 0; i < size; i++) eliminate(sides, i, gram[i], 0, i);
  for (let i = size - 1; i >= 0; i--) {
    const column = Float64Array.from(gram, (row) => row[i]);
    eliminate(sides, i, column, i + 1, size);
  }
}

/** Solves for row i given rows `from` to `to` − 1, four at a time to save passes over it. */
function eliminate(sides: Matrix, i: number, factor: Float64Array, from: number, to: number): void {
  const row = sides[i];
  let k = from;
  for (; k + 4 <= to; k += 4) {
    const [a, b, c, d] = sides.slice(k, k + 4);
    const [fa, fb, fc, fd] = [factor[k], factor[k + 1], factor[k + 2], factor[k + 3]];
    for (let r = 0; r < row.length; r++) row[r] -= fa * a[r] + fb * b[r] + fc * c[r] + fd * d[r];
  }
  for (; k < to; k++) for (let r = 0; r < row.length; r++) row[r] -= factor[k] * sides[k][r];
  for (let r = 0; r < row.length; r++) row[r] /= factor[i];
}
