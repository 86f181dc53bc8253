const STEPS_OF_A_DECADE = [10, 12, 15, 20, 25, 30, 40, 50, 60, 80];
const EVERY_COUNT_UP_TO = 20;
/** Up to this many nodes, a slider has room for every count. */
const FEW_NODES = 100;

/** Round numbers that grow by about a quarter, since a few adversaries are the usual question. */
function roundNumbers(limit: number): number[] {
  const all = [1, 10, 100, 1000].flatMap((scale) => STEPS_OF_A_DECADE.map((step) => step * scale));
  return [...all.filter((number) => number < limit), limit];
}

const upTo = (last: number) => Array.from({ length: last + 1 }, (_, number) => number);

export function countStops(nodes: number): number[] {
  if (nodes <= FEW_NODES) return upTo(nodes);
  return [...new Set([...upTo(EVERY_COUNT_UP_TO), ...roundNumbers(nodes)])];
}

export const SHARE_STOPS = [...upTo(9).slice(1), ...roundNumbers(1000)].map(
  (thousandths) => thousandths / 1000,
);
