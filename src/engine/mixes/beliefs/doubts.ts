import type { Panels } from './panels';

/** Even a decided output counts a little, so that a panel always has some doubt to share out. */
const LEAST_DOUBT = 1e-3;

/**
 * How many messages of each panel are really in doubt. Once most of a round is decided, the rest
 * is a small round of its own, and its sharpness must be that of a small one.
 */
export class Doubts {
  /** By panel: 1 over its number of candidates, going by the weights alone. */
  private readonly overCandidates: Float64Array;
  /** By panel, over the outputs noted: their number, their doubt, and its squares. */
  private readonly outputs: Float64Array;
  private readonly total: Float64Array;
  private readonly squares: Float64Array;

  /**
   * Where the same rivals meet in several rounds, a belief comes back to itself and is counted
   * again. So the sharpness falls further short of 1, however large the round.
   */
  constructor(
    private readonly panels: Panels,
    private readonly loops: { least: number; added: number },
  ) {
    const { columnStart, columnGroup, columnWeight, groupSize } = panels;
    const perPanel = () => new Float64Array(columnStart.length - 1);
    this.outputs = perPanel();
    this.total = perPanel();
    this.squares = perPanel();
    this.overCandidates = perPanel().map((_, panel) => {
      let squares = 0;
      for (let c = columnStart[panel]; c < columnStart[panel + 1]; c++) {
        squares += groupSize[columnGroup[c]] * columnWeight[c] ** 2;
      }
      return squares;
    });
  }

  /** A row's doubt is the variance of how many links it has with each group. */
  note(row: number, offer: Float64Array, supply: number): void {
    const { columnStart, columnGroup, groupSize, rowPanel, rowSize } = this.panels;
    const panel = rowPanel[row];
    const size = rowSize[row];
    const scale = size / supply;
    let doubt = LEAST_DOUBT * size;
    for (let c = columnStart[panel], end = columnStart[panel + 1]; c < end; c++) {
      const inputs = groupSize[columnGroup[c]];
      const links = inputs * offer[columnGroup[c]] * scale;
      const filled = size === 1 || inputs === 1 ? links : links / Math.min(size, inputs);
      if (filled < 1) doubt += links * (1 - filled);
    }
    this.outputs[panel] += size;
    this.total[panel] += doubt;
    this.squares[panel] += (doubt * doubt) / size;
  }

  /** Sets each panel's sharpness to 1 − 1/n, for n candidates in doubt; then starts afresh. */
  sharpen(sharpness: Float64Array): void {
    const { overCandidates, outputs, total, squares } = this;
    for (let panel = 0; panel < sharpness.length; panel++) {
      const shareInDoubt =
        outputs[panel] > 0 ? total[panel] ** 2 / squares[panel] / outputs[panel] : 1;
      const overInDoubt = overCandidates[panel] / shareInDoubt;
      sharpness[panel] =
        1 - Math.min(0.5, Math.max(this.loops.least, overInDoubt + this.loops.added));
    }
    for (const sums of [outputs, total, squares]) sums.fill(0);
  }
}
