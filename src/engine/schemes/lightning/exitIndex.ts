import { withRoom } from '../../arrays';

const NODE_MASK = 2 ** 16 - 1;

/** Numbers the exits of one entry in the order in which they turn up. */
export class ExitIndex {
  count = 0;
  /** By exit: its nodes, packed as in an `ExitList`, and the exit before it with that successor. */
  private pair = new Int32Array(0);
  private earlier = new Int32Array(0);
  /** By successor: its latest exit. */
  private readonly latest: Int32Array;

  constructor(nodeCount: number) {
    this.latest = new Int32Array(nodeCount).fill(-1);
  }

  reset(room: number): void {
    for (let exit = 0; exit < this.count; exit++) this.latest[this.pair[exit] & NODE_MASK] = -1;
    this.count = 0;
    this.pair = withRoom(this.pair, room);
    this.earlier = withRoom(this.earlier, room);
  }

  /** The exit's number, or -1. */
  find(pair: number): number {
    let exit = this.latest[pair & NODE_MASK];
    while (exit >= 0 && this.pair[exit] !== pair) exit = this.earlier[exit];
    return exit;
  }

  add(pair: number): number {
    const exit = this.count++;
    this.pair[exit] = pair;
    this.earlier[exit] = this.latest[pair & NODE_MASK];
    this.latest[pair & NODE_MASK] = exit;
    return exit;
  }

  lastOf(exit: number): number {
    return lastIn(this.pair[exit]);
  }

  /** The last adversary again, where the exit stands for all of its leaves. */
  successorOf(exit: number): number {
    return successorIn(this.pair[exit]);
  }
}

export function successorIn(pair: number): number {
  return pair & NODE_MASK;
}

export function lastIn(pair: number): number {
  return pair >>> 16;
}

export function packExit(last: number, successor: number): number {
  return (last << 16) | successor;
}
