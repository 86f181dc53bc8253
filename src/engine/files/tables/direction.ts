import { counted } from '../../format';
import { hasFeePolicies, type Topology } from '../../graph/topology';
import type { Doubt } from '../tableReading';
import { reversesOf } from './reverses';

export interface Direction {
  directed: boolean;
  assumption?: string;
  doubt?: Doubt;
}

const ROW_PER_DIRECTION = {
  directed: true,
  assumption: 'Each direction has a row of its own, so every row was read as one-way.',
};

/** What the comments above the table say, in the words of the SNAP and KONECT collections. */
export function statedDirection(preamble: string): Direction | undefined {
  if (!/^(#\s*directed graph|%\s*asym)\b/im.test(preamble)) return undefined;
  return {
    directed: true,
    assumption: 'A comment says that the graph is directed, so every row was read as one-way.',
  };
}

/**
 * Whether an edge list that does not say has a row per direction. Read as two-way, such a list
 * would lend each direction the terms of the other, and revive one that is disabled.
 */
export function directionOf(topology: Topology, sharesChannelIds: boolean): Direction {
  if (sharesChannelIds) return ROW_PER_DIRECTION;
  const { ids, source, target, disabled, fields } = topology;
  const reverses = reversesOf(source, target, ids.length);
  const columns = [
    disabled,
    fields.weight,
    fields.baseFeeMsat,
    fields.feePpm,
    fields.timelockBlocks,
  ];
  let [paired, single] = [0, 0];
  let disagree = false;
  reverses.forEach((other, edge) => {
    if (other < 0) single += source[edge] === target[edge] ? 0 : 1;
    else {
      paired++;
      disagree ||= columns.some((column) => column && !Object.is(column[edge], column[other]));
    }
  });
  if (paired === 0) return { directed: false };
  const hasPolicies = hasFeePolicies(topology) || disabled.includes(1);
  if (single === 0 || (hasPolicies && paired >= single)) return ROW_PER_DIRECTION;
  const bothWays = `${counted(paired / 2, 'pair')} of nodes ${paired === 2 ? 'is' : 'are'} listed both ways round`;
  // A few such pairs come about by chance in any list of parallel edges.
  const areMany = paired >= (hasPolicies ? single / 10 : single);
  if (!disagree || !areMany)
    return { directed: false, assumption: `${bothWays}, so the rows may be meant as one-way.` };
  const question = `${bothWays}, not all with the same values, so a row could be one-way or two-way.`;
  return {
    directed: true,
    doubt: { about: 'directed', question, advice: '--directed or --undirected' },
  };
}
