import { counted } from '../../format';
import { hasFeePolicies } from '../../graph/topology';
import { Collector, type Imported, reusableEdgeValues } from '../collector';
import { isObject } from '../json';
import { AMBIGUOUS, parseNumber, secondsOf, whyNotNumber } from '../numbers';
import { BY_HOPS } from '../report';
import { quoted } from '../text';
import { edgeRole, nodeRole } from './attributeNames';

/** By the file's own names. Readers that fill one in start from `noAttributes()`. */
export type Attributes = Record<string, unknown>;

/** With no prototype, so that `__proto__` is a name like any other. */
export const noAttributes = (): Attributes => Object.create(null);

const MAX_NODE_ATTRIBUTES = 100;
const BLANK = /^(|na|n\/a|#n\/a|nan|null|none|-)$/i;
const YES = /^\s*(1|1\.0|true|yes|y|t)\s*$/i;
const NO = /^\s*(0|0\.0|false|no|n|f)\s*$/i;

/** Gathers a graph whose nodes and edges have named attributes, whatever the syntax. */
export class GraphCollector extends Collector {
  decimalComma = false;
  /** The file may be from a country where a capacity of 250.000 is a quarter of a million. */
  pointsMayGroup = false;
  private hasPositions = false;
  private readonly values = reusableEdgeValues();
  private readonly declared = new Set<number>();
  private readonly numeric = new Map<string, Map<number, number>>();
  /** Node attributes that hold text somewhere, and so are no weights. */
  private readonly textual = new Set<string>();

  node(id: string, attributes: Attributes): number {
    const node = this.builder.node(id);
    if (this.declared.has(node)) this.skip('repeated nodes');
    this.declared.add(node);
    const shown: Partial<Record<'alias' | 'label' | 'name' | 'x' | 'y', unknown>> = {};
    for (const name in attributes) {
      const value = attributes[name];
      const role = nodeRole(name);
      if (role === null) this.nodeValue(node, name, value);
      else if (role === 'position') [shown.x, shown.y] = pointOf(value);
      else if (role !== 'ignored' && value !== '') shown[role] = value;
    }
    const label = shown.alias ?? shown.label ?? shown.name;
    if ((typeof label === 'string' || typeof label === 'number') && String(label) !== id) {
      this.builder.node(id, String(label));
    }
    this.hasPositions ||= !isBlank(shown.x);
    this.builder.place(node, this.number(shown.x), this.number(shown.y));
    return node;
  }

  edge(source: string, target: string, directed: boolean, attributes: Attributes): void {
    this.link(this.builder.node(source), this.builder.node(target), directed, attributes);
  }

  /** As `edge`, between nodes given by index. */
  link(source: number, target: number, directed: boolean, attributes: Attributes): void {
    const { values } = this;
    values.weight = values.baseFeeMsat = values.feePpm = values.timelockBlocks = Number.NaN;
    values.capacitySat = values.minHtlcMsat = values.maxHtlcMsat = Number.NaN;
    values.updatedAtSeconds = Number.NaN;
    values.twoWay = !directed;
    values.disabled = false;
    for (const name in attributes) {
      const role = edgeRole(name);
      if (role === null) continue;
      const value = attributes[name];
      if (isBlank(value)) continue;
      if (role === 'disabled') values.disabled ||= this.flag(value, name);
      else if (role === 'active') values.disabled ||= !this.flag(value, name);
      else if (role === 'twoWay') values.twoWay ||= this.flag(value, name);
      else if (role === 'updatedAtSeconds') values[role] = secondsOf(value);
      else if (role === 'capacityMsat') values.capacitySat = this.amount(value, name) / 1000;
      else values[role] = this.amount(value, name);
    }
    if (source === target) this.skip('self-loops');
    else if (values.disabled) this.skip('disabled edges');
    this.builder.edge(source, target, values);
  }

  flag(value: unknown, name: string): boolean {
    const text = typeof value === 'object' ? '' : String(value);
    if (YES.test(text)) return true;
    if (NO.test(text)) return false;
    throw this.error(`${name} is ${quoted(value)}, but must be true or false.`);
  }

  finish(format: string): Imported {
    const { builder, declared, notes } = this;
    for (const [name, column] of this.numeric) {
      if (!this.textual.has(name)) {
        for (const [node, value] of column) builder.setAttribute(node, name, value);
      } else if (column.size >= declared.size / 2) {
        notes.push(`The node attribute ${quoted(name)} was left out: not every value is a number.`);
      }
    }
    const undeclared = builder.nodeCount - declared.size;
    if (declared.size > 0 && undeclared > 0) {
      notes.push(`Added ${counted(undeclared, 'node')} that only edges name.`);
    }
    const imported = this.imported(format, builder.edgeCount, 'edge');
    const { topology, positions } = imported;
    if (this.hasPositions && !positions) {
      notes.push('Positions were not used: some are missing or not numbers, or all are the same.');
    }
    if (!hasFeePolicies(topology)) {
      notes.push(
        topology.fields.weight
          ? 'There are no fee policies, so routes are chosen by weight.'
          : BY_HOPS,
      );
    }
    return imported;
  }

  private nodeValue(node: number, name: string, value: unknown): void {
    if (isBlank(value)) return;
    const number = this.number(value);
    if (!Number.isFinite(number)) {
      this.textual.add(name);
      return;
    }
    if (!this.numeric.has(name) && this.numeric.size < MAX_NODE_ATTRIBUTES) {
      this.numeric.set(name, new Map());
    }
    const column = this.numeric.get(name);
    if (column) column.set(node, number);
    else this.skip(`values of node attributes after the first ${MAX_NODE_ATTRIBUTES}`);
  }

  private number(value: unknown): number {
    if (typeof value === 'number') return value;
    return typeof value === 'string' ? parseNumber(value.trim(), this.decimalComma) : Number.NaN;
  }

  private amount(value: unknown, name: string): number {
    const inMsat = typeof value === 'string' && value.endsWith('msat') && /msat$/i.test(name);
    const amount = this.number(inMsat ? value.slice(0, -4) : value);
    const doubtful =
      this.pointsMayGroup && edgeRole(name) !== 'weight' && AMBIGUOUS.test(String(value));
    if (amount >= 0 && amount < Infinity && !doubtful) return amount;
    const fault = amount < 0 ? 'is negative. Use 0 or more' : whyNotNumber(value);
    throw this.error(`${name} ${quoted(value)} ${fault}.`);
  }
}

function isBlank(value: unknown): boolean {
  return typeof value === 'string'
    ? BLANK.test(value.trim())
    : value === undefined || value === null;
}

function pointOf(value: unknown): unknown[] {
  if (Array.isArray(value)) return value;
  return isObject(value) ? [value.x, value.y] : [];
}
