import { counted } from '../../format';
import { undirected } from '../../graph/digraph';
import type { Beat, Explanation, Scene, Trail } from '../../model/explanation';
import type { Transaction } from '../../model/view';
import { cutOff, TOO_RARE } from '../phrases/likelihoods';

const MOST_WAVES = 10;
const MOST_ARROWS = 1000;
/** Tracing a suspect takes thousands of floods, so suspects × (nodes + arcs) is held to this. */
const TRACING_BUDGET = 10_000;

export function explainDiffusion(scene: Scene): Explanation {
  const { graph } = scene;
  return {
    beats: (transaction) => floodBeats(scene, transaction),
    pathRule: 'The ways in which its flood reaches the adversary first.',
    ruleOut({ predecessor }) {
      const whyCutOff = cutOff(scene, undirected(graph), predecessor);
      return (node) => whyCutOff(node) ?? TOO_RARE;
    },
    simulatedSuspects: TRACING_BUDGET / (graph.nodeCount + graph.heads.length),
    whyEstimated: () =>
      'An estimate from simulated floods. Paths are the commonest in a separate simulation, which leaves out rare ones and the least likely suspects, so they do not add up to it exactly.',
  };
}

function floodBeats({ nameOf }: Scene, { path, observation, spread = [] }: Transaction): Beat[] {
  const beats: Beat[] = [
    {
      text: `${nameOf(path[0])} broadcasts a transaction at once. Each node tells all its peers, after random delays.`,
      tags: [{ node: path[0], kind: 'broadcast' }],
    },
  ];
  const after = (index: number) => `After ${spread[index].seconds.toFixed(2)} s,`;
  const telling = (index: number) =>
    `${after(index)} ${nameOf(spread[index].from)} tells ${nameOf(spread[index].to)}`;
  const unseen = spread.length - (observation ? 1 : 0);
  // A flood grows by multiples, and so do its waves.
  for (let wave = 1, told = 0; told < unseen; wave++) {
    const upTo = Math.min(unseen, Math.max(told + 1, Math.round(unseen ** (wave / MOST_WAVES))));
    const trails = spread
      .slice(told, Math.min(upTo, MOST_ARROWS))
      .map(({ from, to }): Trail => ({ nodes: [from, to], kind: 'spread' }));
    const { from, to } = spread[told];
    beats.push(
      upTo === told + 1
        ? { text: `${telling(told)}.`, trails, move: [from, to] }
        : { text: `${after(upTo - 1)} ${counted(upTo, 'other node')} have heard of it.`, trails },
    );
    told = upTo;
  }
  if (!observation) return beats;
  return beats.concat({
    text: `${telling(unseen)}, an adversary!`,
    trails: [{ nodes: path, kind: 'travelled' }],
    move: [observation.predecessor, observation.first],
    reveals: 'entry',
  });
}
