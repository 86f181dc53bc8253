import { InputError } from '../../errors';
import { formatCount } from '../../format';
import type { Explanation } from '../../model/explanation';
import type { CodedScheme } from '../../model/pathFunction';
import type { Scheme } from '../../model/scheme';
import { groupSenders } from '../../model/senderGroups';
import { peersOf } from '../diffusion/flood';
import { hop, hopBeats } from '../phrases/beats';
import { TOO_RARE } from '../phrases/likelihoods';
import type { StemSettings } from '../stem/parameters';
import { codedView } from './view';
import { Walker } from './walker';

/** Transactions in each of the two sets of runs: by default, and at most. */
const USUAL_TRANSACTIONS = 5e5;
const MOST_TRANSACTIONS = 2e7;
const RUNS = { least: 50, most: 20_000 };

/** The scheme that a user's function describes. It runs only on the thread that made it. */
export function schemeFromCode({ path, name, runs }: CodedScheme): Scheme<StemSettings> {
  return {
    label: name || 'A scheme as code',
    summary: 'A function draws the path of each transaction.',
    noun: 'transaction',
    parameters: () => ['broadcast'],
    caveat: () =>
      'An estimate. The adversary learns from simulated transactions and is scored on others, so with more runs it may do better.',
    capabilities: { stems: true },
    mechanics: {
      prepare(graph, prior, settings) {
        const { nodeCount } = graph;
        const usual = Math.min(
          RUNS.most,
          Math.max(RUNS.least, Math.round(USUAL_TRANSACTIONS / nodeCount)),
        );
        if ((runs ?? usual) * nodeCount > MOST_TRANSACTIONS) {
          throw new InputError(
            `On ${formatCount(nodeCount)} nodes, runs can be ${formatCount(Math.floor(MOST_TRANSACTIONS / nodeCount))} at most.`,
          );
        }
        const peers = peersOf(graph, settings.seed);
        const walker = new Walker(graph, peers, path);
        const setting = {
          ...settings,
          walker,
          peers,
          groups: groupSenders(prior),
          runs: runs ?? usual,
        };
        return { against: (isAdversary) => codedView(setting, isAdversary) };
      },
      explain: ({ nameOf }): Explanation => ({
        beats: ({ path: nodes, observation }) =>
          hopBeats(nodes, (to) => ({
            ...hop(nodes[to - 1], nodes[to]),
            text: `${nameOf(nodes[to - 1])} passes it to ${nameOf(nodes[to])}.`,
            reveals: observation && to === nodes.length - 1 ? 'entry' : undefined,
          })),
        pathRule: 'How often the function drew each path.',
        ruleOut: () => () => TOO_RARE,
      }),
    },
  };
}
