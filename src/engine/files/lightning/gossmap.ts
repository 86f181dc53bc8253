import { InputError } from '../../errors';
import { MAX_EDGES, refuseOverLimit } from '../../graph/topology';
import { viewOf } from '../bytes';
import type { Imported } from '../collector';
import { unrelated } from '../mismatch';
import type { InputFile } from '../unpack';
import { Channels, type Policy } from './channels';

export const GOSSMAP_MAGIC = 'GOSSMAP_COMPRESSv1\0';
export const NODE_MAP_LINE = /^(\d+):([0-9a-f]{66}):(.*)/m;

/** The output of Core Lightning's gossmap-compress. Direction 2c + slot is one way of channel c. */
export function readGossmap(file: InputFile, nodeMap: { name: string; text: string }): Imported {
  const numbers = new BigSizeReader(file);
  const count = numbers.next();
  refuseOverLimit(count, MAX_EDGES / 2, 'channels');
  const [starts, ends] = [numbers.list(count), numbers.list(count)];
  const disabled = new Uint8Array(2 * count);
  for (let next = numbers.next(); next < 2 * count; next = numbers.next()) disabled[next] = 1;
  const capacitySat = numbers.lookUp(count);
  const [minHtlcMsat, maxHtlcMsat, baseFeeMsat, feePpm, timelockBlocks] = Array.from(
    { length: 5 },
    () => numbers.lookUp(2 * count),
  );

  const policyOf = (direction: number): Policy => {
    const capacity = capacitySat[direction >> 1];
    const maximum = maxHtlcMsat[direction];
    return {
      baseFeeMsat: baseFeeMsat[direction],
      feePpm: feePpm[direction],
      timelockBlocks: timelockBlocks[direction],
      capacitySat: capacity,
      minHtlcMsat: minHtlcMsat[direction],
      // 0 stands for the capacity, and 1 for 99% of it.
      maxHtlcMsat: maximum > 1 ? maximum : capacity * (maximum === 0 ? 1000 : 990),
      updatedAtSeconds: Number.NaN,
      disabled: disabled[direction] === 1,
    };
  };

  const nodes = new Map<number, { key: string; alias: string }>();
  for (const [, index, key, alias] of nodeMap.text.matchAll(new RegExp(NODE_MAP_LINE, 'gm'))) {
    nodes.set(Number(index), { key, alias });
  }
  const keyOf = (index: number) => {
    const node = nodes.get(index);
    if (node) return node.key;
    throw new InputError(
      `${nodeMap.name} has no line for node ${index}. Use the node map that was written with ${file.name}.`,
    );
  };

  const channels = new Channels();
  for (let channel = 0; channel < count; channel++) {
    // Slot 0 belongs to the end with the smaller key, whichever is listed first.
    const start = keyOf(starts[channel]);
    const end = keyOf(ends[channel]);
    const isInOrder = start <= end;
    channels.channel(
      channels.builder.node(isInOrder ? start : end),
      channels.builder.node(isInOrder ? end : start),
      capacitySat[channel],
      policyOf(2 * channel),
      policyOf(2 * channel + 1),
    );
  }
  // The map has a line for each node of its own gossmap, and no other.
  if (nodes.size > channels.builder.nodeCount) {
    throw unrelated(nodeMap.name, file.name, 'Use the node map that was written with it.');
  }
  for (const node of nodes.values()) channels.describe(node.key, node);
  return channels.finish('Core Lightning gossmap');
}

class BigSizeReader {
  private readonly view: DataView;
  private offset = GOSSMAP_MAGIC.length;

  constructor(private readonly file: InputFile) {
    this.view = viewOf(file.bytes);
  }

  next(): number {
    const first = this.view.getUint8(this.take(1));
    if (first < 0xfd) return first;
    if (first === 0xfd) return this.view.getUint16(this.take(2));
    if (first === 0xfe) return this.view.getUint32(this.take(4));
    return Number(this.view.getBigUint64(this.take(8)));
  }

  list(length: number): Float64Array {
    if (length > MAX_EDGES) throw this.damaged('a table is longer than any network needs');
    const values = new Float64Array(length);
    for (let at = 0; at < length; at++) values[at] = this.next();
    return values;
  }

  /** A table of values, and then `length` indices into it. */
  lookUp(length: number): Float64Array {
    const table = this.list(this.next());
    const values = new Float64Array(length);
    for (let at = 0; at < length; at++) {
      const index = this.next();
      if (index >= table.length) throw this.damaged('an index points outside its table');
      values[at] = table[index];
    }
    return values;
  }

  private take(byteCount: number): number {
    if (this.offset + byteCount > this.view.byteLength) throw this.damaged('it ends too early');
    this.offset += byteCount;
    return this.offset - byteCount;
  }

  private damaged(cause: string): InputError {
    return new InputError(
      `${this.file.name}, byte ${this.offset}: this gossmap is damaged (${cause}). Copy or download it again.`,
    );
  }
}
