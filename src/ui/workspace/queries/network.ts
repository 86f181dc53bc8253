import { messageOf } from '../../../engine/errors';
import type { Topology } from '../../../engine/graph/topology';
import { latestPer } from '../../../engine/memo';
import { type Addition, growTopology } from '../../../engine/scenario/additions';
import type { Network } from '../../../engine/scenario/scenario';
import type { JobControl } from '../../../workers/job';
import type { Question } from '../../../workers/jobs/analyze';
import {
  type LoadedNetwork,
  loadCustom,
  loadNetwork,
  seedOf,
} from '../../../workers/jobs/loadNetwork';
import { hostForPage } from '../host';
import { type JobView, Query, useQuery } from '../jobs';
import { pool } from '../pool';
import { useScenario } from '../workspace';
import { foreseeSteps } from './foresee';

/** Undo finds the same topology among these, and so the workers' routes. */
const NETWORKS_KEPT = 4;

function inputOf(network: Network, seed: number) {
  return { network, seed: seedOf(network, seed) };
}

const networkQuery = new Query<ReturnType<typeof inputOf>, LoadedNetwork>(
  ({ network, seed }, control) => loadNetwork(hostForPage, network, seed, control),
  NETWORKS_KEPT,
);

/** The scenario's network. `loaded` is never an older one, and is null until it has loaded. */
export function useNetwork(): JobView<LoadedNetwork> & { loaded: LoadedNetwork | null } {
  const network = useScenario((scenario) => scenario.network);
  const seed = useScenario((scenario) => scenario.settings.seed);
  const job = useQuery(networkQuery, network.kind === 'custom' ? null : inputOf(network, seed));
  if (network.kind !== 'custom') return { ...job, loaded: job.value ?? null };
  // An edit must show in the same frame, so a network that is at hand needs no job.
  const loaded = loadCustom(network);
  return { status: 'done', value: loaded, loaded, run: null };
}

const sybilQuery = new Query<Question, Topology>(async (question, control) => {
  const { joinSybils } = await import('../../../workers/jobs/sybils');
  await foreseeSteps(({ sybilSteps }) => sybilSteps(question), control);
  return joinSybils(pool, question, {
    signal: control.signal,
    onProgress({ soFar, ...progress }) {
      control.onProgress(progress);
      // Any fault in this is the whole job's too, which reports it.
      soFar?.().then(control.show, () => undefined);
    },
  });
});

/** Kept, since a refusal would otherwise be worked out again on each render. */
const latestGrowth = latestPer<Topology, JobView<Topology>>();

/** As a job that is over at once, so that a refusal, such as of too many wallets, shows like any other. */
function growing(
  topology: Topology,
  additions: Addition[],
  settings: Question['settings'],
): JobView<Topology> {
  return latestGrowth(topology, [additions, settings], () => {
    try {
      return { status: 'done', value: growTopology(topology, additions, settings), run: null };
    } catch (error) {
      return { status: 'failed', error, message: messageOf(error), run: null };
    }
  });
}

/** The network as it is analysed: the loaded one, with its additions and then its Sybils. */
export function useGrownNetwork() {
  const network = useNetwork();
  const additions = useScenario((scenario) => scenario.additions);
  const settings = useScenario((scenario) => scenario.settings);
  const adversaries = useScenario((scenario) => scenario.adversaries);
  const { loaded } = network;
  const grown = loaded && growing(loaded.topology, additions, settings);
  const base = grown?.value;
  const question = base && settings.sybils > 0 ? { topology: base, settings, adversaries } : null;
  const joining = useQuery(sybilQuery, question);
  const { shown } = joining;
  const joined = question && shown && shown.input.topology === base ? shown.value : base;
  const adding = question ? joining : grown;
  return { loaded, topology: joined ?? loaded?.topology, adding, job: adding ?? network };
}

/** That network. While Sybils are on their way, it has those that were there before. */
export function useTopology(): Topology | undefined {
  return useGrownNetwork().topology;
}

/** The network, if it is loaded already. */
export function knownNetwork(network: Network, seed: number): LoadedNetwork | undefined {
  return network.kind === 'custom'
    ? loadCustom(network)
    : networkQuery.known(inputOf(network, seed));
}

/** Loads a network outside a component, and shares it with those that show it. */
export async function fetchNetwork(
  network: Network,
  seed: number,
  { mayDownload = false, ...control }: JobControl & { mayDownload?: boolean },
): Promise<LoadedNetwork> {
  const known = knownNetwork(network, seed);
  if (known) return known;
  const loaded = await loadNetwork({ ...hostForPage, mayDownload }, network, seed, control);
  control.signal?.throwIfAborted();
  // Another may have loaded it meanwhile, and workers know a network by identity.
  const first = knownNetwork(network, seed) ?? loaded;
  networkQuery.remember(inputOf(network, seed), first);
  return first;
}
