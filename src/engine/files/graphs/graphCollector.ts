import { counted } from '../../format';
import { ADDRESSES, hasFeePolicies } from '../../graph/topology';
import { addressesOf } from '../addresses';
import { Collector, type Imported, reusableEdgeValues } from '../collector';
import { isObject } from '../json';
import { AMBIGUOUS, isBlank, parseNumber, secondsOf, whyNotNumber } from '../numbers';
import { BY_HOPS } from '../report';
import { columnKey } from '../table';
import { quoted } from '../text';
import { edgeRole, nodeRole, textName } from './attributeNames';

/** By the file's own names. Readers that fill one in start from `noAttributes()`. */
export type Attributes = Record<string, unknown>;

const NOTHING = Object.create(null);

/** It inherits nothing, so `__proto__` is a name like any other. A null prototype would be slower. */
export const noAttributes = (): Attributes => Object.create(NOTHING);

const MAX_NODE_ATTRIBUTES = 100;
/** Text without such characters is composed already, and this test is far quicker than composing. */
const BEYOND_LATIN = /[\u0300-\uffff]/;
/** As a number, a postcode such as 01230 would lose its zero. */
const PADDED_CODE = /^0\d+$/;
// A spreadsheet saves true and false in its own language.
const YES = /^\s*(1|1[.,]0+|true|yes|y|t|wahr|vrai|verdadero|verdadeiro|vero|waar)\s*$/i;
const NO = /^\s*(0|0[.,]0+|false|no|n|f|falsch|faux|falso|onwaar)\s*$/i;

/** Gathers a graph whose nodes and edges have named attributes, whatever the syntax. */
export class GraphCollector extends Collector {
  decimalComma = false;
  /** The file may be from a country where a capacity of 250.000 is a quarter of a million. */
  pointsMayGroup = false;
  private hasPositions = false;
  private readonly values = reusableEdgeValues();
  private readonly declared = new Set<number>();
  /** Each node attribute's values. Only the whole column tells whether they are numbers. */
  private readonly columns = new Map<string, Map<number, string | number>>();

  /** An accent may be saved as part of its letter or after it, and the name is the same. */
  override id(value: unknown, field: string): string {
    const id = super.id(value, field);
    return BEYOND_LATIN.test(id) ? id.normalize() : id;
  }

  node(id: string, attributes: Attributes): number {
    const node = this.builder.node(id);
    if (this.declared.has(node)) this.skip('repeated nodes');
    this.declared.add(node);
    const shown: Partial<Record<'alias' | 'label' | 'name' | 'x' | 'y', unknown>> = {};
    for (const name in attributes) {
      const value = attributes[name];
      const role = nodeRole(name);
      if (role === null) this.nodeValue(node, id, name, value);
      else if (role === 'position') [shown.x, shown.y] = pointOf(value);
      else if (role !== 'ignored' && value !== '') shown[role] = value;
    }
    const label = shown.alias ?? shown.label ?? shown.name;
    if ((typeof label === 'string' || typeof label === 'number') && String(label) !== id) {
      this.builder.node(id, String(label));
    }
    for (const role of ['label', 'name'] as const) {
      if (shown[role] !== label)
        this.nodeValue(node, id, `node ${role}`, shown[role] === id ? '' : shown[role]);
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
    const marked = this.takeAdversaries();
    for (const [name, column] of this.columns) this.addColumn(name, column);
    const undeclared = builder.nodeCount - declared.size;
    if (declared.size > 0 && undeclared > 0) this.assumptions.push(undeclaredNodes(undeclared));
    const imported = this.imported(format, builder.edgeCount, 'edge');
    if (marked) imported.adversaries = marked.map((node) => imported.topology.ids[node]);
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

  private nodeValue(node: number, id: string, given: string, value: unknown): void {
    const name = textName(given) ?? given;
    const kept = name === ADDRESSES ? addressesOf(value) : scalarOf(value);
    if (kept === '' || (name === 'pub_key' && kept === id)) return;
    if (!this.columns.has(name) && this.columns.size < MAX_NODE_ATTRIBUTES) {
      this.columns.set(name, new Map());
    }
    const column = this.columns.get(name);
    const earlier = name === ADDRESSES && column?.get(node);
    if (column) column.set(node, earlier && earlier !== kept ? `${earlier} ${kept}` : kept);
    else this.skip(`values of node attributes after the first ${MAX_NODE_ATTRIBUTES}`);
  }

  private addColumn(name: string, column: Map<number, string | number>): void {
    const present = [...column].filter(([, value]) => !isBlank(value));
    const isText = textName(name) || present.some(([, value]) => PADDED_CODE.test(String(value)));
    const numbers = isText
      ? []
      : present.filter(([, value]) => Number.isFinite(this.number(value)));
    if (numbers.length === present.length) {
      for (const [node, value] of numbers)
        this.builder.setAttribute(node, name, this.number(value));
      return;
    }
    // Among texts, NA may be Namibia.
    for (const [node, value] of textName(name) ? present : column) {
      this.builder.setText(node, name, String(value));
    }
    if (numbers.length >= present.length / 2) {
      this.notes.push(`The node attribute ${quoted(name)} is text: not every value is a number.`);
    }
  }

  /** A column of yes and no named `adversary`, as exports write it, is a choice and no attribute. */
  private takeAdversaries(): number[] | undefined {
    for (const [name, column] of this.columns) {
      if (columnKey(name) !== 'adversary') continue;
      const marks = [...column].filter(([, mark]) => !isBlank(mark) && !NO.test(String(mark)));
      if (!marks.every(([, mark]) => YES.test(String(mark)))) continue;
      this.columns.delete(name);
      return marks.map(([node]) => node);
    }
  }

  private number(value: unknown): number {
    if (typeof value === 'number') return value;
    return typeof value === 'string' ? parseNumber(value.trim(), this.decimalComma) : Number.NaN;
  }

  amount(value: unknown, name: string): number {
    const inMsat = typeof value === 'string' && value.endsWith('msat') && /msat$/i.test(name);
    const amount = this.number(inMsat ? value.slice(0, -4) : value);
    const doubtful =
      this.pointsMayGroup && edgeRole(name) !== 'weight' && AMBIGUOUS.test(String(value));
    if (amount >= 0 && amount < Infinity && !doubtful) return amount;
    const fault = amount < 0 ? 'is negative. Use 0 or more' : whyNotNumber(value);
    throw this.error(`${name} ${quoted(value)} ${fault}.`);
  }
}

export function undeclaredNodes(count: number): string {
  return `Added ${counted(count, 'node')} that only edges name.`;
}

/** A list becomes one text. An object, which no cell could hold, is absent: ''. */
function scalarOf(value: unknown): string | number {
  if (typeof value === 'number') return value;
  if (Array.isArray(value) && value.every((item) => typeof item !== 'object'))
    return value.join(', ');
  return typeof value === 'string' || typeof value === 'boolean' ? String(value).trim() : '';
}

function pointOf(value: unknown): unknown[] {
  if (Array.isArray(value)) return value;
  return isObject(value) ? [value.x, value.y] : [];
}
