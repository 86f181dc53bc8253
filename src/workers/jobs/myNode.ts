import { InputError } from '../../engine/errors';
import type { Topology } from '../../engine/graph/topology';
import type { Cover, LoneFigures } from '../../engine/model/loneWatch';
import type { ClientRow } from '../../engine/questions/nodeReport';
import type { Payee } from '../../engine/questions/payees';
import {
  rankWatchers,
  WATCHERS_LISTED,
  WATCHERS_TRIED,
  type Watchers,
} from '../../engine/questions/watchers';
import type { Addition } from '../../engine/scenario/additions';
import { CLIENTS, resolveCost } from '../../engine/schemes/lightning/assumptions';
import type { Settings } from '../../engine/schemes/settings';
import { beginStage, type JobControl, type JobProgress, ROUTES_SHARE } from '../job';
import type { Pool } from '../pool/pool';
import type { Question } from './analyze';
import { findAdversaries } from './chooseAdversaries';
import type { Inspection } from './inspect';
import { reportOnNode } from './questions';
import { shareTables } from './shareTables';
import { growNetwork } from './sybils';

/** Ranks the nodes by what each would learn about `node` as the only adversary. */
export async function findWatchers(
  pool: Pool,
  { topology, settings, node }: { topology: Topology; settings: Settings; node: string },
  { signal, onProgress }: JobControl = {},
): Promise<Watchers> {
  const options = await shareTables(pool, topology, settings, { signal, onProgress });
  const input = { settings, node };
  const report = beginStage('Trying each node alone', { onProgress }, 'alone');
  const plan = await pool.run('questions.planWatch', topology, input, options);
  let { likely = [] } = plan;
  if (plan.parts !== undefined) {
    const { parts } = plan;
    const cover: Cover = new Map();
    await pool.inOrder(
      parts,
      (part) => pool.run('questions.coverPart', topology, { ...input, part }, options),
      (found, part) => {
        for (const [key, weight] of found) cover.set(key, (cover.get(key) ?? 0) + weight);
        report((part + 1) / parts);
      },
    );
    const all = await pool.run('questions.loneFigures', topology, { ...input, cover }, options);
    if (plan.isExact) return { ranked: rankWatchers(all, WATCHERS_LISTED) };
    likely = rankWatchers(all, Infinity).map((one) => one.node);
  }

  const tried = likely.slice(0, WATCHERS_TRIED);
  const found: LoneFigures<string>[] = [];
  report(0);
  await pool.inOrder(
    tried.length,
    (i) => pool.run('questions.tryWatcher', topology, { ...input, watcher: tried[i] }, options),
    (figures, i) => {
      found.push(figures);
      report((i + 1) / tried.length);
    },
  );
  return {
    ranked: rankWatchers(found, WATCHERS_LISTED),
    ...(tried.length < likely.length && { tried: tried.length }),
  };
}

/** How the payments between `node` and each of `others` fare. */
export async function reportOnPayees(
  pool: Pool,
  { topology, settings, adversaries }: Inspection,
  { node, others }: { node: string; others: string[] },
  { signal }: JobControl = {},
): Promise<Payee[]> {
  const options = await shareTables(pool, topology, settings, { signal });
  const input = { settings, adversaries, node };
  return Promise.all(
    others.map((other) => pool.run('questions.payee', topology, { ...input, other }, options)),
  );
}

/** `topology` is the network before the additions, whose terms depend on the client. */
export interface ClientQuestion extends Question {
  additions: Addition[];
  node: string;
}

export interface ClientProgress extends JobProgress {
  rows: ClientRow[];
}

/**
 * The node's figures under each client, as choosing that client would give them. Each needs routes
 * of its own, so `pool` is emptied after each: pass one whose routes are no longer wanted.
 */
export async function compareClients(
  pool: Pool,
  { topology: original, additions, node, ...question }: ClientQuestion,
  { signal, onProgress }: JobControl<ClientProgress> = {},
): Promise<ClientRow[]> {
  const clients = Object.keys(CLIENTS) as ClientRow['client'][];
  const current = resolveCost(original, question.settings.cost);
  const found = new Map<string, ClientRow>();
  const rows = () => clients.map((client) => found.get(client) ?? { client });
  const figuresUnder = async (settings: Settings, report: (done: number) => void) => {
    const topology = await growNetwork(
      pool,
      original,
      { ...question, additions, settings },
      { signal },
    );
    const choice = await findAdversaries(pool, { ...question, topology, settings }, { signal });
    const adversaries = choice.adversaries.filter((id) => id !== node);
    const inspection = { topology, settings, adversaries };
    await shareTables(pool, topology, settings, {
      signal,
      onProgress: ({ done }) => report(ROUTES_SHARE * done),
    });
    const { intercepted, named, suspicion } = await reportOnNode(pool, inspection, node, {
      signal,
      onProgress: ({ done }) => report(ROUTES_SHARE + (1 - ROUTES_SHARE) * done),
    });
    return { intercepted, named, suspicion };
  };
  // The pool may still hold the current client's routes.
  for (const client of clients.toSorted((a, b) => +(b === current) - +(a === current))) {
    const doing = `Routing as ${CLIENTS[client].name}`;
    const report = (done: number) =>
      onProgress?.({
        stage: 'clients',
        doing,
        done: (found.size + done) / clients.length,
        rows: rows(),
      });
    report(0);
    try {
      found.set(client, {
        client,
        figures: await figuresUnder({ ...question.settings, cost: client }, report),
      });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      found.set(client, { client, why: error.message });
    } finally {
      pool.close();
    }
  }
  return rows();
}
