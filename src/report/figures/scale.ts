/** The straight line that takes the ends of `domain` to those of `range`. */
export function linear([from, to]: readonly number[], [start, end]: readonly number[]) {
  return (value: number) => {
    const share = from === to ? 0.5 : (value - from) / (to - from);
    return start * (1 - share) + end * share;
  };
}
