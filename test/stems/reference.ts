import { inverse, Matrix } from 'ml-matrix';
import { successorsOf } from '../../src/engine/graph/digraph';

function adder(chances, nodeCount) {
  return (predecessor, first, sender, chance) => {
    const key = `${predecessor}>${first}`;
    if (!chances.has(key)) chances.set(key, new Float64Array(nodeCount));
    chances.get(key)[sender] += chance;
  };
}

/** Stems that may loop for ever, by inverting the whole matrix. */
export function denseChances(graph, isAdversary, stops, pf) {
  const { nodeCount, tails, heads } = graph;
  const system = Matrix.eye(nodeCount);
  const choices = (node) => successorsOf(graph, node).length;
  tails.forEach((tail, arc) => {
    if (!stops[tail] && !stops[heads[arc]]) system.set(tail, heads[arc], -pf / choices(tail));
  });
  const visits = inverse(system);
  const chances = new Map();
  const add = adder(chances, nodeCount);
  tails.forEach((tail, arc) => {
    if (stops[tail] || !isAdversary[heads[arc]]) return;
    for (let sender = 0; sender < nodeCount; sender++) {
      add(tail, heads[arc], sender, visits.get(sender, tail) / choices(tail));
    }
  });
  return chances;
}

/** Every intercepted path within the limit, walked forwards. */
export function listPaths(graph, isAdversary, stops, { pf, loops, maxHops }) {
  const paths = [];
  const extend = (path, chance) => {
    const successors = successorsOf(graph, path.at(-1));
    for (const next of successors) {
      const probability = chance / successors.length;
      if (isAdversary[next]) paths.push({ path: [...path, next], probability });
      else if (pf === 0 || stops[next] || path.length === maxHops) continue;
      else if (loops === 'cut' || !path.includes(next)) extend([...path, next], probability * pf);
    }
  };
  for (let sender = 0; sender < graph.nodeCount; sender++) if (!stops[sender]) extend([sender], 1);
  return paths;
}

export function chancesOfPaths(paths, nodeCount) {
  const chances = new Map();
  const add = adder(chances, nodeCount);
  for (const { path, probability } of paths) add(path.at(-2), path.at(-1), path[0], probability);
  return chances;
}
