import { randomNodes } from '../../engine/analysis/placement';
import { InputError } from '../../engine/errors';
import { grownFrom, originalOf } from '../../engine/graph/growth';
import type { Topology } from '../../engine/graph/topology';
import { latestPer } from '../../engine/memo';
import { growTopology } from '../../engine/scenario/additions';
import { adversaryCount, isRandomRule } from '../../engine/scenario/adversaries';
import type { Scenario } from '../../engine/scenario/scenario';
import { routingOf, schemeOf } from '../../engine/schemes/registry';
import type { Settings } from '../../engine/schemes/settings';
import type { Joining } from '../../engine/sybils/join';
import type { JobControl, JobProgress } from '../job';
import type { Pool } from '../pool/pool';
import type { Question } from './analyze';
import { chooseAdversaries, usableIds } from './chooseAdversaries';

export interface JoiningProgress extends JobProgress {
  /** Makes the network with the greedy channels found so far. */
  soFar?: () => Promise<Topology>;
}

/** The routes that a Sybil needs for its second channel take as long as this many channels. */
export const PREPARING = 15;

/** A rough search scores the payments of only so many senders and recipients. */
const ROUGH_ENDS = 100;

/** How many channels each Sybil has to search for. */
export function greedyLinksOf({ sybils, sybilTargets, sybilLinks }: Settings): number {
  return sybils > 0 && sybilTargets === 'greedy' ? Number(sybilLinks) || 0 : 0;
}

/** Equal requests give the same topology, so that the workers keep their routes on it. */
const joined = latestPer<Topology, { topology?: Topology }>(4);
const searched = latestPer<Topology, { peers?: string[][] }>(4);

/** The network as it is analysed: with the scenario's additions, and then its Sybils. */
export function growNetwork(
  pool: Pool,
  original: Topology,
  scenario: Pick<Scenario, 'additions' | 'settings' | 'adversaries'>,
  control: JobControl<JoiningProgress> = {},
): Promise<Topology> {
  const { additions, settings, adversaries } = scenario;
  const topology = growTopology(original, additions, settings);
  return joinSybils(pool, { topology, settings, adversaries }, control);
}

/**
 * Sybils connect only to honest nodes, so the other adversaries are chosen first. A caller that will
 * go on to ask for up to `mostLinks` greedy channels says so, and the search then waits for it.
 * `isRough` makes that search quick, for an estimate.
 */
export async function joinSybils(
  pool: Pool,
  question: Question,
  control: JobControl<JoiningProgress> = {},
  { placement = 0, mostLinks = 0, isRough = false } = {},
): Promise<Topology> {
  const { topology, settings } = question;
  const { sybils, sybilLinks, sybilTargets, sybilPull, seed, prior, recipientPrior } = settings;
  if (sybils === 0) return topology;
  const { capabilities, label } = schemeOf(settings);
  const links = greedyLinksOf(settings);
  const isGreedy = links > 0;
  if (isGreedy && !capabilities.sourceRouted) {
    throw new InputError(
      `Greedy Sybils compete for Lightning's routes, and ${label} has none. Let them connect at random or by degree.`,
    );
  }
  const adversaries = await adversariesOf(pool, question, placement, control);
  const joining: Joining = { settings, adversaries, placement };
  const { cost, amount } = routingOf(settings);
  const key = [
    adversaries,
    sybils,
    seed,
    cost,
    amount,
    isGreedy && [prior, recipientPrior, isRough],
  ];
  const known = joined(
    topology,
    [key, sybilLinks, sybilTargets, sybilPull, capabilities, placement],
    () => ({}),
  );
  const join = async (peers?: string[][]) => {
    const options = { signal: control.signal };
    return grownFrom(
      topology,
      await pool.run('sybils.join', topology, { ...joining, peers }, options),
    );
  };
  if (!isGreedy) known.topology ??= await join();
  if (known.topology) return known.topology;

  // A lone Sybil's first channels are the same however many follow.
  const search = searched(topology, [key, sybils > 1 && sybilLinks], () => ({}));
  if (!search.peers || search.peers[0].length < links) {
    const sought = { ...settings, sybilLinks: sybils > 1 ? links : Math.max(links, mostLinks) };
    const mostEnds = isRough ? ROUGH_ENDS : undefined;
    const input = { settings: sought, adversaries, count: sybils * links, mostEnds };
    search.peers = await pool.run('sybils.findPeers', topology, input, {
      signal: control.signal,
      // A search that waits is resumed on the worker that holds it.
      worker: mostLinks > 0 ? 0 : undefined,
      interrupt: true,
      onProgress(peers) {
        const found = peers.flat().length;
        const prepared = peers.filter(({ length }) => length > 1).length;
        control.onProgress?.({
          stage: 'sybils',
          doing: `Opening Sybil channels: ${found} of ${sybils * links}`,
          done: (found + PREPARING * prepared) / (sybils * (links + PREPARING)),
          soFar: () => join(peers),
        });
      },
    });
  }
  known.topology = await join(search.peers.map((peers) => peers.slice(0, links)));
  return known.topology;
}

/** The adversaries of one placement, among the network's own nodes. */
export async function adversariesOf(
  pool: Pool,
  question: Question,
  placement: number,
  { signal, onProgress }: JobControl,
): Promise<string[]> {
  const { settings, adversaries } = question;
  if (Array.isArray(adversaries)) return adversaries;
  const topology = originalOf(question.topology);
  const ids = await usableIds(pool, { topology, settings }, { signal });
  if (isRandomRule(adversaries)) {
    const count = adversaryCount(adversaries, ids.length);
    return randomNodes(ids.length, count, settings.seed, placement).map((node) => ids[node]);
  }
  const control = { signal, onProgress };
  return (await chooseAdversaries(pool, { ...question, topology }, ids, control)).adversaries;
}
