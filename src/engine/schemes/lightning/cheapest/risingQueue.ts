import FlatQueue from 'flatqueue';
import { withRoom } from '../../../arrays';

/**
 * A priority queue of places, cheapest first. Those that come in rising order wait in a plain line
 * and never enter the heap, so a search over equal costs is as quick as a breadth-first one.
 */
export class RisingQueue {
  private readonly heap = new FlatQueue<number>();
  private places = new Int32Array(64);
  private costs = new Float64Array(64);
  private first = 0;
  private end = 0;

  get isEmpty(): boolean {
    return this.first === this.end && this.heap.length === 0;
  }

  push(place: number, cost: number): void {
    if (this.first === this.end) this.first = this.end = 0;
    else if (cost < this.costs[this.end - 1]) return void this.heap.push(place, cost);
    if (this.end === this.places.length) {
      this.places = withRoom(this.places, this.end + 1);
      this.costs = withRoom(this.costs, this.end + 1);
    }
    this.places[this.end] = place;
    this.costs[this.end++] = cost;
  }

  /** Infinite when the queue is empty. */
  get lowest(): number {
    const inLine = this.first < this.end ? this.costs[this.first] : Infinity;
    return this.heap.length > 0 ? Math.min(inLine, this.heap.peekValue() as number) : inLine;
  }

  pop(): number {
    const isInLine = this.first < this.end && this.costs[this.first] === this.lowest;
    return isInLine ? this.places[this.first++] : (this.heap.pop() as number);
  }
}
