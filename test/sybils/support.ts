import { generate, parseSpec } from '../../src/engine/networks/generators';
import { DEFAULT_SETTINGS } from '../../src/engine/schemes/settings';
import { analyze } from '../../src/workers/jobs/analyze';
import { growNetwork } from '../../src/workers/jobs/sybils';
import { createLocalPool } from '../support/localPool';

export const pool = createLocalPool();

export const generated = (spec, seed = 1) => generate(parseSpec(spec), seed).topology;

export async function attack(original, changes, adversaries = []) {
  const settings = { ...DEFAULT_SETTINGS, ...changes };
  const topology = await growNetwork(pool, original, { additions: [], settings, adversaries });
  return { topology, ...(await analyze(pool, { topology, settings, adversaries })) };
}

/** Every arc that is not disabled, as a pair of ids. */
export function arcsOf({ ids, source, target, twoWay, disabled }) {
  return [...source.keys()].flatMap((edge) => {
    const pair = [ids[source[edge]], ids[target[edge]]];
    if (disabled[edge]) return [];
    return twoWay[edge] ? [pair, pair.toReversed()] : [pair];
  });
}

export const isSybil = (id) => id.startsWith('sybil#');
