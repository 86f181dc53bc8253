import { sum } from '../../engine/arrays';
import type { Topology } from '../../engine/graph/topology';
import type { NodeGroup, RankedGroup } from '../../engine/nodes/groups';
import type { Settings } from '../../engine/schemes/settings';
import type { JobControl, JobProgress } from '../job';
import type { Pool } from '../pool/pool';
import { measureRelays } from './nodeFigures';
import { shareTables } from './shareTables';

export interface GroupProgress extends JobProgress {
  /** The best of those that have been measured. */
  ranked?: RankedGroup[];
}

/**
 * The `limit` groups that see most alone. A group cannot see more than its members do one by one,
 * so most of the thousands of subnets in a snapshot need no pass of their own.
 */
export async function rankGroups(
  pool: Pool,
  { topology, settings }: { topology: Topology; settings: Settings },
  { groups, limit }: { groups: NodeGroup[]; limit: number },
  { signal, onProgress }: JobControl<GroupProgress> = {},
): Promise<RankedGroup[]> {
  const relays = await measureRelays(pool, { topology, settings }, { signal, onProgress });
  const options = await shareTables(pool, topology, settings, { signal });
  const weight = await pool.run('nodes.weightSent', topology, settings, options);
  const queue = groups
    .map((group) => ({ group, apart: sum(group.members.map((row) => relays?.[row] ?? Infinity)) }))
    .sort((a, b) => b.apart - a.apart || 0);
  let ranked: RankedGroup[] = [];
  const measure = async (index: number) => {
    const { group, apart } = queue[index];
    if (apart === 0 || (relays && group.members.length === 1)) return apart;
    const adversaries = group.members.map((row) => topology.ids[row]);
    const floor = ranked[limit - 1]?.intercepted ?? 0;
    const input = { settings, adversaries, floor, mostSeen: apart * weight };
    return pool.run('nodes.interceptedIfOver', topology, input, options);
  };
  const report = (done: number) =>
    onProgress?.({ stage: 'groups', doing: 'Ranking groups', done, ...(done > 0 && { ranked }) });
  report(0);
  await pool.inOrder(queue.length, measure, (intercepted, index) => {
    if (intercepted !== null && intercepted >= (ranked[limit - 1]?.intercepted ?? 0)) {
      const at = ranked.findLastIndex((other) => other.intercepted >= intercepted) + 1;
      ranked = ranked.toSpliced(at, 0, { ...queue[index].group, intercepted }).slice(0, limit);
    }
    // Nearly all the time goes on the first few, before the rest can be ruled out.
    report((index + 1) / Math.min(queue.length, index + 1 + limit));
  });
  return ranked;
}
