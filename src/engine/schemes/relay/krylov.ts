import { dot } from '../../arrays';
import { createRandom } from '../../random';

type Vector = Float64Array;

/**
 * Van der Vorst's BiCGSTAB: an approximate solution x of apply(x) = target. Where plain iteration
 * needs k² steps, as for a walk along a line of k nodes, this needs about k. It can stall or break
 * down, so it returns the best that it met, which may be all zeros.
 */
export function solveByKrylov(
  apply: (x: Vector) => Vector,
  target: Vector,
  mostSteps: number,
): Vector {
  const x = new Float64Array(target.length);
  const best = x.slice();
  const residual = target.slice();
  const direction = target.slice();
  // The usual choice, the target itself, is often a single spike here, which later residuals miss.
  const random = createRandom(1, 'shadow');
  const shadow = target.map(random);
  let rho = dot(shadow, residual);
  let least = dot(target, target);
  const goal = 1e-20 * least;
  for (let step = 0; step < mostSteps && least > goal; step++) {
    const along = apply(direction);
    const alpha = rho / dot(shadow, along);
    for (let i = 0; i < x.length; i++) residual[i] -= alpha * along[i];
    const across = apply(residual);
    const omega = dot(across, residual) / dot(across, across) || 0;
    for (let i = 0; i < x.length; i++) {
      x[i] += alpha * direction[i] + omega * residual[i];
      residual[i] -= omega * across[i];
    }
    const size = dot(residual, residual);
    if (size < least) {
      least = size;
      best.set(x);
    }
    const nextRho = dot(shadow, residual);
    const beta = (nextRho / rho) * (alpha / omega);
    if (!Number.isFinite(beta)) break;
    rho = nextRho;
    for (let i = 0; i < x.length; i++)
      direction[i] = residual[i] + beta * (direction[i] - omega * along[i]);
  }
  return best;
}
