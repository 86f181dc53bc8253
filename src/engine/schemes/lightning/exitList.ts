import { withRoom } from '../../arrays';
import type { Focus } from './focus';

/**
 * Where payments leave their last adversary: pairs of nodes, packed as last × 2^16 + successor,
 * with weights. All leaves of an adversary have the same posterior, so they share the exit
 * (last, last), whose weight leaves theirs out. An exit can be listed again, or weigh nothing.
 */
export class ExitList {
  length = 0;
  pair = new Int32Array(1024);
  weight = new Float64Array(1024);
  /** The timelock that remains after the exit. Only `add` fills this in. */
  blocks = new Float64Array(0);

  add(pair: number, blocks: number, weight: number): void {
    this.makeRoom(1);
    if (this.length >= this.blocks.length) this.blocks = withRoom(this.blocks, this.length + 1);
    this.pair[this.length] = pair;
    this.blocks[this.length] = blocks;
    this.weight[this.length++] = weight;
  }

  /** Takes the weight from the exits that are not in focus. */
  keep(focus: Focus): void {
    const { pair, weight, length } = this;
    for (let exit = 0; exit < length; exit++) if (!focus.wants(pair[exit])) weight[exit] = 0;
  }

  makeRoom(more: number): void {
    if (this.length + more <= this.weight.length) return;
    this.weight = withRoom(this.weight, this.length + more);
    this.pair = withRoom(this.pair, this.weight.length);
  }
}
