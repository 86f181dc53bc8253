import FlatQueue from 'flatqueue';
import { withRoom } from '../../../arrays';

/**
 * A priority queue of places, cheapest first. Those that come in rising order wait in a plain line
 * and never enter the heap, so a search over equal costs is as quick as a breadth-first one.
 */
export class RisingQueue {
  /** The cost at which the latest `pop` had been queued. */
  popped = 0;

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

  pop(): number {
    const { heap, first } = this;
    if (
      heap.length > 0 &&
      (first === this.end || (heap.peekValue() as number) < this.costs[first])
    ) {
      this.popped = heap.peekValue() as number;
      return heap.pop() as number;
    }
    this.popped = this.costs[first];
    return this.places[this.first++];
  }
}
