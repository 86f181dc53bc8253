/**
 * Tarjan's algorithm without recursion. Two nodes share a number when each reaches the other.
 * Each call of `nextSuccessor` gives another of the node's successors, and -1 after the last.
 */
export function strongComponents(nodeCount: number, nextSuccessor: (node: number) => number) {
  const componentOf = new Int32Array(nodeCount).fill(-1);
  const visitedAt = new Int32Array(nodeCount);
  const lowest = new Int32Array(nodeCount);
  const path: number[] = [];
  const open: number[] = [];
  let count = 0;
  let clock = 0;
  const enter = (node: number) => {
    visitedAt[node] = lowest[node] = ++clock;
    path.push(node);
    open.push(node);
  };
  const reaches = (node: number, other: number) => {
    if (componentOf[other] < 0 && lowest[other] < lowest[node]) lowest[node] = lowest[other];
  };
  for (let start = 0; start < nodeCount; start++) {
    if (!visitedAt[start]) enter(start);
    while (path.length > 0) {
      const node = path[path.length - 1];
      const next = nextSuccessor(node);
      if (next >= 0) {
        if (visitedAt[next]) reaches(node, next);
        else enter(next);
        continue;
      }
      path.pop();
      if (lowest[node] < visitedAt[node]) reaches(path[path.length - 1], node);
      else {
        for (const member of open.splice(open.lastIndexOf(node))) componentOf[member] = count;
        count++;
      }
    }
  }
  return { componentOf, count };
}
