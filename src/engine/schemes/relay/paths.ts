import { indices } from '../../arrays';
import { successorsOf } from '../../graph/digraph';
import { latestPer } from '../../memo';
import type { WeightedPath } from '../../model/view';
import type { Situation } from './chain';
import type { Exit } from './exits';
import { isAmong, relationOf, STRANGER } from './links';
import type { Outcomes } from './outcomes';

const MOST_BEGINNINGS = 500;
/** Between equally promising beginnings the longer goes first, whatever rounding says. */
const BONUS_PER_HOP = 1e-12;

/** The beginning of a path. Hidden phases can differ along one path, so each has its chance. */
interface Beginning {
  path: number[];
  chances: Map<Situation, number>;
  /** No path that begins so is likelier. A whole path has no chances left, and this is its own. */
  bound: number;
}

const latestBounds = latestPer<Exit, Float64Array[]>();

/** Best first, by a bound that is tight enough to go almost straight to each path. */
export function likeliestPaths(
  outcomes: Outcomes,
  exit: Exit,
  first: number,
  sender: number,
  limit: number,
): WeightedPath[] {
  if (outcomes.isAdversary[sender]) return [];
  const bounds = latestBounds(exit, null, () => boundsTowards(outcomes, exit));
  const rank = ({ bound, path }: Beginning) => bound * (1 + BONUS_PER_HOP * path.length);
  const found: WeightedPath[] = [];
  let open: Beginning[] = [
    { path: [sender], chances: new Map([[outcomes.chain.start, 1]]), bound: 1 },
  ];
  for (let tried = 0; tried < MOST_BEGINNINGS * limit && found.length < limit; tried++) {
    const best = open.pop();
    if (!best) break;
    if (best.chances.size === 0) {
      found.push({ path: best.path, probability: best.bound });
      continue;
    }
    const longer = [...oneHopOn(outcomes, best, bounds), ending(best, exit, first)];
    open = open
      .concat(longer.filter(({ bound }) => bound > 0))
      .sort((a, b) => rank(a) - rank(b))
      .slice(-MOST_BEGINNINGS);
  }
  return found;
}

function ending({ path, chances }: Beginning, exit: Exit, first: number): Beginning {
  const ways = path.at(-1) === exit.predecessor ? exit.chances : [];
  const bound = ways.reduce((all, way) => all + way.chance * (chances.get(way.situation) ?? 0), 0);
  return { path: [...path, first], chances: new Map(), bound };
}

function oneHopOn(outcomes: Outcomes, { path, chances }: Beginning, bounds: Float64Array[]) {
  const longer = new Map<number, Beginning>();
  for (const [situation, before] of chances) {
    forEachHop(outcomes, path[path.length - 1], situation, path.at(-2), (next, arrival, chance) => {
      const beginning = longer.get(next) ?? { path: [...path, next], chances: new Map(), bound: 0 };
      beginning.chances.set(arrival, (beginning.chances.get(arrival) ?? 0) + before * chance);
      beginning.bound += before * chance * bounds[arrival.index][next];
      longer.set(next, beginning);
    });
  }
  return longer.values();
}

/** Per situation and holder, the chance of its likeliest way to the exit, were going back allowed. */
function boundsTowards(outcomes: Outcomes, exit: Exit): Float64Array[] {
  const { chain, isAdversary } = outcomes;
  const bounds = chain.situations.map(() => new Float64Array(isAdversary.length));
  for (const { node, situation, chance } of exit.chances) bounds[situation.index][node] = chance;
  const via = new Float64Array(isAdversary.length);
  // A best way passes no state twice, but phases that mix can go on raising a bound by a hair.
  for (let round = 0, isRising = true; isRising && round < bounds.length * via.length; round++) {
    isRising = false;
    for (const situation of chain.situations) {
      const own = bounds[situation.index];
      for (const node of chain.nodeOrder) {
        if (isAdversary[node] || !chain.canHold(node, situation)) continue;
        via.fill(0);
        forEachHop(outcomes, node, situation, undefined, (next, arrival, chance) => {
          via[next] += chance * bounds[arrival.index][next];
          if (via[next] > own[node] * (1 + 1e-9)) isRising = true;
          own[node] = Math.max(own[node], via[next]);
        });
      }
    }
  }
  return bounds;
}

/** Each honest node that the holder can pass to, once for each pass. */
function forEachHop(
  { chain, isAdversary }: Outcomes,
  node: number,
  situation: Situation,
  previous: number | undefined,
  visit: (next: number, arrival: Situation, chance: number) => void,
): void {
  const { links } = chain;
  for (const pass of situation.passes) {
    const chance = chain.chanceOfEach(node, pass);
    if (chance === 0) continue;
    const nearby = isAmong(pass.among, STRANGER)
      ? indices(links.nodeCount)
      : successorsOf(links, node);
    for (const next of nearby) {
      if (isAdversary[next] || (pass.skipsPrevious && next === previous)) continue;
      if (!isAmong(pass.among, relationOf(links, node, next))) continue;
      visit(next, chain.situation(relationOf(links, next, node), pass.phase), chance);
    }
  }
}
