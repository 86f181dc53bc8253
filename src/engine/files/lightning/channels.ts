import { ADDRESSES, type EdgeValues, MAX_EDGES, refuseOverLimit } from '../../graph/topology';
import { addressesOf } from '../addresses';
import { Collector, type Imported } from '../collector';
import { BY_HOPS } from '../report';
import { quoted } from '../text';
import { colorOf, featuresOf, type NodeDetails } from './nodeDetails';

/** One direction's terms. Every reader fills in all of them, NaN where absent. */
export type Policy = Required<Omit<EdgeValues, 'weight' | 'twoWay'>>;

/** Gathers Lightning channels, each as up to two one-way edges with their own policies. */
export class Channels extends Collector {
  private count = 0;
  private closedCount = 0;
  private disabledCount = 0;
  /** The two ends and the capacity of each channel with no policy. */
  private readonly silent: [number, number, number][] = [];
  /** Thousands of nodes share a few sets of features. */
  private readonly featureTexts = new Map<string | null, string>();

  node(value: unknown, field: string): number {
    return this.builder.node(this.id(value, field));
  }

  /** A number of 0 or more, also when written as "1000" or "1000msat". */
  amount(value: unknown, field: string, absent = Number.NaN): number {
    if (value === undefined || value === null || value === '') return absent;
    const amount = typeof value === 'string' ? amountIn(value) : value;
    if (typeof amount === 'number' && amount >= 0 && amount < Infinity) return amount;
    throw this.error(`${field} is ${quoted(value)}, but must be a number of 0 or more.`);
  }

  /** For formats that list directions: counts the channels that they belong to. */
  addCount(channels: number): void {
    this.count += channels;
    refuseOverLimit(this.count, MAX_EDGES / 2, 'channels');
  }

  direction(from: number, to: number, policy: Policy): void {
    if (policy.disabled) this.disabledCount++;
    if (from === to) this.skip('self-loops');
    this.builder.edge(from, to, policy);
  }

  channel(a: number, b: number, capacitySat: number, forth?: Policy, back?: Policy): void {
    this.addCount(1);
    if (forth) this.direction(a, b, forth);
    if (back) this.direction(b, a, back);
    if (!forth && !back) this.silent.push([a, b, capacitySat]);
  }

  closedChannel(): void {
    this.addCount(1);
    this.closedCount++;
  }

  /** Call this after the channels: a node that has none is left out. */
  describe(id: string, { alias, addresses, color, features }: NodeDetails): void {
    const { builder, featureTexts } = this;
    const node = builder.find(id);
    if (node === undefined) {
      this.skip('nodes without a channel');
      return;
    }
    if (typeof alias === 'string') builder.node(id, alias);
    builder.setText(node, ADDRESSES, addressesOf(addresses));
    builder.setText(node, 'color', colorOf(color));
    const written = typeof features === 'string' ? features : null;
    const text = featureTexts.get(written) ?? featuresOf(features);
    if (written !== null) featureTexts.set(written, text);
    builder.setText(node, 'features', text);
  }

  finish(format: string): Imported {
    const { builder, silent } = this;
    this.skip('closed channels', this.closedCount);
    if (builder.edgeCount > 0) {
      const unpublished = 2 * (this.count - this.closedCount - silent.length) - builder.edgeCount;
      this.skip('channels with no policy', silent.length);
      this.skip('directions with no policy', unpublished);
      this.skip('disabled directions', this.disabledCount);
    } else if (silent.length > 0) {
      for (const [a, b, capacitySat] of silent) builder.edge(a, b, { twoWay: true, capacitySat });
      this.notes.push(BY_HOPS);
    }
    return this.imported(format, this.count, 'channel');
  }
}

/** A dump holds several of these per channel, and a loop reads them much faster than `Number`. */
function amountIn(text: string): number {
  let amount = 0;
  let end = 0;
  for (; end < text.length && end < 15; end++) {
    const digit = text.charCodeAt(end) ^ 0x30;
    if (digit > 9) break;
    amount = 10 * amount + digit;
  }
  const whole =
    end === text.length || (end > 0 && end === text.length - 4 && text.endsWith('msat'));
  return whole ? amount : Number(text.replace(/msat$/, ''));
}
