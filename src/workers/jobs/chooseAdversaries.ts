import { randomNodes, topNodes } from '../../engine/analysis/placement';
import type { Choice, GreedyPick } from '../../engine/analysis/result';
import { firstAbove } from '../../engine/arrays';
import { addedAdversaries, originalOf } from '../../engine/graph/growth';
import { adversaryCount } from '../../engine/scenario/adversaries';
import type { JobControl, JobProgress } from '../job';
import type { Pool } from '../pool/pool';
import type { Question } from './analyze';
import { measureBetweenness } from './betweenness';
import { measureRelays } from './nodeFigures';
import { shareTables, type TableProgress } from './shareTables';

export interface ChoiceProgress extends JobProgress {
  stage: 'adversaries';
  /** The adversaries so far. */
  chosen: string[];
  picks?: GreedyPick[];
}

export const CHOOSING = {
  stage: 'adversaries',
  doing: 'Choosing adversaries',
} as const;
const REVIEWING = { ...CHOOSING, doing: 'Checking the choice', isUnplanned: true } as const;

/** The ids of the nodes that take part, in the usable graph's order. */
export async function usableIds(
  pool: Pool,
  { topology, settings }: Pick<Question, 'topology' | 'settings'>,
  { signal }: JobControl<never>,
): Promise<string[]> {
  const graph = await pool.run('analysis.describeGraph', topology, settings, { signal });
  return Array.from(graph.topologyNode, (node) => topology.ids[node]);
}

/** The adversaries that an analysis would have in its first placement, without the analysis. */
export async function findAdversaries(
  pool: Pool,
  question: Question,
  control: JobControl<TableProgress | ChoiceProgress>,
): Promise<Choice> {
  return chooseAdversaries(pool, question, await usableIds(pool, question, control), control);
}

/**
 * Turns a list or a rule into the ids of adversaries. `ids` are the usable graph's. A rule chooses
 * in the network as it was before anything was added, and added adversaries join its choice.
 */
export async function chooseAdversaries(
  pool: Pool,
  question: Question,
  ids: string[],
  control: JobControl<TableProgress | ChoiceProgress>,
): Promise<Choice> {
  const { topology, settings, adversaries } = question;
  const original = originalOf(topology);
  if (original === topology) return chooseAmong(pool, question, ids, control);
  const among = Array.isArray(adversaries)
    ? ids
    : await usableIds(pool, { topology: original, settings }, control);
  const choice = await chooseAmong(pool, { ...question, topology: original }, among, control);
  const added = sortOut(addedAdversaries(topology), ids).adversaries;
  return { ...choice, adversaries: [...new Set([...choice.adversaries, ...added])] };
}

/** The usable graph's ids are in order, so a click need not read them all. */
function sortOut(listed: string[], ids: string[]): Choice {
  const named = [...new Set(listed)];
  const takesPart = (id: string) => ids[firstAbove(ids, id) - 1] === id;
  return { adversaries: named.filter(takesPart), absent: named.filter((id) => !takesPart(id)) };
}

async function chooseAmong(
  pool: Pool,
  question: Question,
  ids: string[],
  control: JobControl<TableProgress | ChoiceProgress>,
): Promise<Choice> {
  const { topology, settings, adversaries } = question;
  if (Array.isArray(adversaries)) return sortOut(adversaries, ids);
  const choice = (nodes: number[]) => ({ adversaries: nodes.map((node) => ids[node]), absent: [] });
  const { signal, onProgress } = control;
  if (adversaries.by === 'where')
    return choice(await nodesPassing(pool, question, adversaries.filter, control));
  const count = adversaryCount(adversaries, ids.length);
  switch (adversaries.by) {
    case 'random':
      return choice(randomNodes(ids.length, count, settings.seed));
    case 'degree':
      return choice(
        await pool.run('analysis.topByDegree', topology, { settings, count }, { signal }),
      );
    case 'capacity':
      return choice(
        await pool.run('nodes.topByCapacity', topology, { settings, count }, { signal }),
      );
    case 'betweenness': {
      const report = (done: number) => onProgress?.({ ...CHOOSING, done, chosen: [] });
      const scores = await measureBetweenness(pool, topology, settings, control, report);
      return choice(topNodes(scores, count));
    }
    case 'greedy': {
      const options = await shareTables(pool, topology, settings, control);
      const chosen: number[] = [];
      const picks: GreedyPick[] = [];
      const report = (ofNext: number) =>
        onProgress?.({
          ...CHOOSING,
          done: (picks.length + ofNext) / count,
          chosen: choice(chosen).adversaries,
          ...(picks.length > 0 && { picks: [...picks] }),
        });
      report(0);
      while (chosen.length < count) {
        const pick = await pool.run(
          'analysis.nextGreedy',
          topology,
          { settings, chosen },
          { ...options, onProgress: report },
        );
        chosen.push(pick.node);
        picks.push({ node: ids[pick.node], intercepted: pick.intercepted });
        report(0);
      }
      const reportReview = (done: number) =>
        onProgress?.({ ...REVIEWING, done, chosen: choice(chosen).adversaries, picks });
      const better = await pool.run(
        'analysis.reviewGreedy',
        topology,
        { settings, chosen },
        { ...options, onProgress: reportReview },
      );
      if (!better) return { ...choice(chosen), picks };
      return {
        ...choice(better.map(({ node }) => node)),
        picks: better.map(({ node, intercepted }) => ({ node: ids[node], intercepted })),
      };
    }
  }
}

/** Routes are found first only for a filter that asks what nodes relay. */
async function nodesPassing(
  pool: Pool,
  { topology, settings }: Question,
  filter: string,
  control: JobControl<TableProgress>,
): Promise<number[]> {
  const { signal } = control;
  const ask = (relays?: Float64Array | null) =>
    pool.run('nodes.passing', topology, { settings, filter, relays }, { signal });
  const atOnce = await ask();
  if (atOnce) return atOnce;
  await shareTables(pool, topology, settings, control);
  return (await ask(await measureRelays(pool, { topology, settings }, { signal }))) ?? [];
}
