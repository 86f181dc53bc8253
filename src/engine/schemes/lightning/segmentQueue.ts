import { withRoom } from '../../arrays';

/** The heads of segments that wait to be walked. Links point forwards, so a bit for each will do. */
export class SegmentQueue {
  length = 0;
  private bits = new Int32Array(0);

  makeRoom(vertices: number): void {
    this.bits = withRoom(this.bits, (vertices >> 5) + 1);
  }

  /** For a head that is not waiting yet. */
  push(head: number): void {
    this.bits[head >> 5] |= 1 << head;
    this.length++;
  }

  /** The first head that waits. There must be one, and none before the vertex `from`. */
  pop(from: number): number {
    const { bits } = this;
    let word = from >> 5;
    while (bits[word] === 0) word++;
    const lowest = bits[word] & -bits[word];
    bits[word] ^= lowest;
    this.length--;
    return 32 * word + 31 - Math.clz32(lowest);
  }
}
