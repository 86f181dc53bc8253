import type { Exposure } from '../../engine/analysis/exposure';
import {
  byRank,
  type ObservationQuery,
  type RankedObservation,
  type Suspect,
} from '../../engine/analysis/observations';
import type { StudyInput } from '../../engine/analysis/study';
import type { Topology } from '../../engine/graph/topology';
import type { Observation } from '../../engine/model/observation';
import { mapObservation } from '../../engine/model/observation';
import { beginStage, type JobControl } from '../job';
import type { Pool } from '../pool/pool';
import { shareTables } from './shareTables';

/** How many of the likeliest observations the page lists, and so how many a lesson can ask about. */
export const LISTED_OBSERVATIONS = 50;

/** One placement to look into: the adversaries are those of a finished analysis. */
export interface Inspection extends StudyInput {
  topology: Topology;
}

/** What any pass over the parts of a view needs. */
export async function preparePass(pool: Pool, inspection: Inspection, control: JobControl) {
  const { topology, settings, adversaries } = inspection;
  const setup: StudyInput = { settings, adversaries };
  const options = await shareTables(pool, topology, settings, control);
  const [{ topologyNode }, parts] = await Promise.all([
    pool.run('analysis.describeGraph', topology, settings, options),
    pool.run('analysis.countParts', topology, setup, options),
  ]);
  return { topology, setup, options, topologyNode, parts };
}

/** The likeliest observations, likeliest first. */
export async function listObservations(
  pool: Pool,
  inspection: Inspection,
  query: ObservationQuery,
  control: JobControl = {},
): Promise<RankedObservation<string>[]> {
  const { topology, setup, options, topologyNode, parts } = await preparePass(
    pool,
    inspection,
    control,
  );
  const report = beginStage('Ranking observations', control, 'observations');
  let best: RankedObservation[] = [];
  await pool.inOrder(
    parts,
    (part) => {
      const floor = best[query.limit - 1]?.probability;
      return pool.run('analysis.rankPart', topology, { ...setup, ...query, floor, part }, options);
    },
    (found, part) => {
      best = best.concat(found).sort(byRank).slice(0, query.limit);
      report((part + 1) / parts);
    },
  );
  return best.map((ranked) => {
    const { probability, entropy, suspects, alikeUpTo } = ranked;
    const named = mapObservation(ranked, (node) => topology.ids[topologyNode[node]]);
    return { ...named, probability, entropy, suspects, ...(alikeUpTo && { alikeUpTo }) };
  });
}

/** For each observation, its suspects, likeliest first. */
export async function findPosteriors(
  pool: Pool,
  { topology, settings, adversaries }: Inspection,
  observations: Observation<string>[],
  { signal }: JobControl = {},
): Promise<Suspect<string>[][]> {
  const options = await shareTables(pool, topology, settings, { signal });
  return pool.run(
    'analysis.posteriors',
    topology,
    { settings, adversaries, observations },
    options,
  );
}

export async function measureExposure(
  pool: Pool,
  inspection: Inspection,
  control: JobControl = {},
): Promise<Exposure> {
  const { topology, setup, options, topologyNode, parts } = await preparePass(
    pool,
    inspection,
    control,
  );
  const report = beginStage('Measuring exposure', control, 'exposure');
  const zeros = () => new Float64Array(topology.ids.length);
  const [sent, seen, named, blamed, bits] = Array.from({ length: 5 }, zeros);
  await pool.inOrder(
    parts,
    (part) => pool.run('analysis.exposurePart', topology, { ...setup, part }, options),
    (sums, part) => {
      topologyNode.forEach((row, node) => {
        sent[row] = sums.sent[node];
        seen[row] += sums.seen[node];
        named[row] += sums.named[node];
        bits[row] += sums.bits[node];
        blamed[row] += sums.blamed[node];
      });
      report((part + 1) / parts);
    },
  );
  return {
    sent,
    intercepted: seen.map((weight, row) => Math.min(1, weight / sent[row])),
    named: named.map((weight, row) => Math.min(1, weight / sent[row])),
    suspicion: blamed.map((weight, row) => Math.min(1, weight / sent[row])),
    meanBits: bits.map((total, row) => total / seen[row]),
  };
}
