import type { Drawing } from '../../engine/graph/topology';
import { generate, type Spec } from '../../engine/networks/generators';

export function generateLarge(_: null, { spec, seed }: { spec: Spec; seed: number }): Drawing {
  return generate(spec, seed);
}
