import type { Digraph } from '../../graph/digraph';
import { hopsFrom } from '../../graph/hops';
import type { Reason, Scene } from '../../model/explanation';

export const WALK_RULE =
  'Each path needs every relay’s coin to say “pass on”, and the right pick wherever there is a choice.';

export const TOO_RARE: Reason = {
  kind: 'tooRare',
  text: 'It could be the sender, but its chance is too small to measure.',
};

export function noRelays(predecessorName: string): Reason {
  return {
    kind: 'noRelays',
    text: `No relay passes anything on, so only ${predecessorName} fits.`,
  };
}

/**
 * Rules out the nodes that `outwards` does not reach from the observed neighbour `near`, or reaches
 * only through an adversary. `way` words the direction of travel, and `where` the graph.
 */
export function cutOff(
  { isAdversary, nameOf }: Scene,
  outwards: Digraph,
  near: number,
  { way = `from it to ${nameOf(near)}`, where = '' } = {},
): (node: number) => Reason | undefined {
  const anyWay = hopsFrom(outwards, near);
  const honestWay = hopsFrom(outwards, near, isAdversary);
  return (node) => {
    if (anyWay[node] === Infinity)
      return { kind: 'unreachable', text: `No path leads ${way}${where}.` };
    if (honestWay[node] < Infinity) return undefined;
    return { kind: 'blocked', text: `Every path ${way} meets an adversary on the way.` };
  };
}
