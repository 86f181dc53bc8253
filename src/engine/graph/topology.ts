import { InputError } from '../errors';
import { formatCount } from '../format';

export const MAX_NODES = 60_000;
/** A Lightning channel takes two edges, one per direction. */
export const MAX_EDGES = 1_200_000;

export const EDGE_FIELDS = [
  'weight',
  'baseFeeMsat',
  'feePpm',
  'timelockBlocks',
  'capacitySat',
  'minHtlcMsat',
  'maxHtlcMsat',
  // Unix time of this direction's last update, or of its channel's where only that is known.
  'updatedAtSeconds',
] as const;
export type EdgeField = (typeof EDGE_FIELDS)[number];

/** The text attribute that lists a node's addresses, divided by spaces: `1.2.3.4:9735 [::1]:9735`. */
export const ADDRESSES = 'addresses';

/**
 * A network as it was drawn or read, in columns so that it is cheap to store and to send to a
 * worker. It is never changed in place: workers and caches know it by identity.
 */
export interface Topology {
  ids: string[];
  /** A node's alias, or '' without one. */
  labels: string[];
  /** Numeric node attributes by name, usable as prior weights. NaN is absent. */
  attributes: Map<string, Float64Array>;
  /** Text attributes of nodes, under names that no numeric one has. '' is absent. */
  texts?: Map<string, string[]>;
  source: Int32Array;
  target: Int32Array;
  /** 1 where the edge also runs from target to source, on the same terms. */
  twoWay: Uint8Array;
  disabled: Uint8Array;
  /** NaN is absent, and a column is left out when no edge has the field. */
  fields: Partial<Record<EdgeField, Float64Array>>;
  /** Set where a scenario has added to the network. Its own nodes and edges come first. */
  added?: {
    firstNode: number;
    firstEdge: number;
    /** By added node. An 'endpoint' is honest, and never relays. */
    roles: ('relay' | 'endpoint' | 'adversary')[];
    /** Edges of the network's own that were given up. They stay in place, disabled. */
    removed?: number[];
  };
}

/** x and y of each node in turn, with y pointing up. */
export type Positions = Float32Array;

/** Positions stay outside the topology, so that moving a node repeats no analysis. */
export interface Drawing {
  topology: Topology;
  /** Null until laid out. */
  positions: Positions | null;
}

export interface EdgeValues extends Partial<Record<EdgeField, number>> {
  twoWay?: boolean;
  disabled?: boolean;
}

export function hasFeePolicies({ fields }: Topology): boolean {
  return fields.baseFeeMsat !== undefined || fields.feePpm !== undefined;
}

/** In a name, these would turn round the rest of a sentence, figures included. */
const DIRECTION_CONTROLS = /[\u202a-\u202e\u2066-\u2069]/g;

/** What to call a node: its alias, or else its id, shortened if it is a long key. */
export function displayName(givenId: string, givenLabel = ''): string {
  const id = givenId.replace(DIRECTION_CONTROLS, '');
  const label = givenLabel.replace(DIRECTION_CONTROLS, '');
  if (id.length <= 24) return label || id;
  // LND names a node that has no alias after the first 20 digits of its key.
  const isKey = label === '' || (label.length >= 20 && id.startsWith(label));
  return isKey ? `${id.slice(0, 10)}…` : label;
}

export function refuseOverLimit(count: number, limit: number, things: string): void {
  if (count <= limit) return;
  throw new InputError(
    `This network has more than ${formatCount(limit)} ${things}, which is the limit.`,
  );
}

/** Source, target, twoWay, disabled and then EDGE_FIELDS. */
const EDGE_ROW = 4 + EDGE_FIELDS.length;
const BLOCK_EDGES = 256;

export class TopologyBuilder {
  private readonly indexOfId = new Map<string, number>();
  private readonly labels: string[] = [];
  private readonly attributes = new Map<string, number[]>();
  private readonly texts = new Map<string, string[]>();
  private readonly coordinates: number[] = [];
  /** EDGE_ROW numbers per edge, in blocks so that growing copies nothing. */
  private readonly edgeBlocks: Float64Array[] = [];
  private edges = 0;

  get nodeCount(): number {
    return this.labels.length;
  }

  get edgeCount(): number {
    return this.edges;
  }

  /** The node's index, if it has been added. */
  find(id: string): number | undefined {
    return this.indexOfId.get(id);
  }

  /** The node's index, adding it when it is new. */
  node(id: string, label?: string): number {
    let index = this.indexOfId.get(id);
    if (index === undefined) {
      index = this.labels.push('') - 1;
      refuseOverLimit(this.labels.length, MAX_NODES, 'nodes');
      this.indexOfId.set(id, index);
    }
    if (label) this.labels[index] = label;
    return index;
  }

  place(node: number, x: number, y: number): void {
    setPadded(this.coordinates, 2 * node, x);
    setPadded(this.coordinates, 2 * node + 1, y);
  }

  setAttribute(node: number, name: string, value: number): void {
    const column = this.attributes.get(name) ?? [];
    this.attributes.set(name, column);
    setPadded(column, node, value);
  }

  setText(node: number, name: string, text: string): void {
    if (text === '') return;
    const column = this.texts.get(name) ?? [];
    this.texts.set(name, column);
    while (column.length < node) column.push('');
    column[node] = text;
  }

  edge(source: number, target: number, values: EdgeValues = {}): void {
    const at = (this.edges++ % BLOCK_EDGES) * EDGE_ROW;
    refuseOverLimit(this.edges, MAX_EDGES, 'edges');
    if (at === 0) this.edgeBlocks.push(new Float64Array(BLOCK_EDGES * EDGE_ROW));
    const block = this.edgeBlocks[this.edgeBlocks.length - 1];
    block[at] = source;
    block[at + 1] = target;
    block[at + 2] = values.twoWay ? 1 : 0;
    block[at + 3] = values.disabled ? 1 : 0;
    // Spelled out, as looking the fields up by name would take most of an import's time.
    block[at + 4] = values.weight ?? Number.NaN;
    block[at + 5] = values.baseFeeMsat ?? Number.NaN;
    block[at + 6] = values.feePpm ?? Number.NaN;
    block[at + 7] = values.timelockBlocks ?? Number.NaN;
    block[at + 8] = values.capacitySat ?? Number.NaN;
    block[at + 9] = values.minHtlcMsat ?? Number.NaN;
    block[at + 10] = values.maxHtlcMsat ?? Number.NaN;
    block[at + 11] = values.updatedAtSeconds ?? Number.NaN;
  }

  build(): Drawing {
    for (const column of this.texts.values())
      while (column.length < this.nodeCount) column.push('');
    const topology = {
      ids: [...this.indexOfId.keys()],
      labels: this.labels,
      attributes: new Map(
        [...this.attributes].map(([name, column]) => [name, padded(column, this.nodeCount)]),
      ),
      ...(this.texts.size > 0 && { texts: this.texts }),
      ...this.edgeColumns(),
    };
    return { topology, positions: this.positions() };
  }

  /** A field that no edge has gets no column. */
  private edgeColumns() {
    const [source, target] = [new Int32Array(this.edges), new Int32Array(this.edges)];
    const [twoWay, disabled] = [new Uint8Array(this.edges), new Uint8Array(this.edges)];
    const fields: Topology['fields'] = {};
    const columns = EDGE_FIELDS.map((): Float64Array | undefined => undefined);
    // Block by block, so that each is fetched from memory once.
    this.edgeBlocks.forEach((block, index) => {
      const first = index * BLOCK_EDGES;
      const count = Math.min(BLOCK_EDGES, this.edges - first);
      for (let edge = first, at = 0; edge < first + count; edge++, at += EDGE_ROW) {
        source[edge] = block[at];
        target[edge] = block[at + 1];
        twoWay[edge] = block[at + 2];
        disabled[edge] = block[at + 3];
      }
      EDGE_FIELDS.forEach((_, field) => {
        for (let row = 0; row < count; row++) {
          const value = block[row * EDGE_ROW + 4 + field];
          if (Number.isNaN(value)) continue;
          const column = columns[field] ?? new Float64Array(this.edges).fill(Number.NaN);
          columns[field] = column;
          column[first + row] = value;
        }
      });
    });
    EDGE_FIELDS.forEach((name, field) => {
      if (columns[field]) fields[name] = columns[field];
    });
    return { source, target, twoWay, disabled, fields };
  }

  /** Positions count only when every node has one and they are not all the same point. */
  private positions(): Positions | null {
    const positions = Float32Array.from(padded(this.coordinates, 2 * this.nodeCount));
    const spread = this.nodeCount < 2 || positions.some((value, i) => value !== positions[i % 2]);
    return spread && positions.every(Number.isFinite) ? positions : null;
  }
}

function setPadded(column: number[], index: number, value: number): void {
  while (column.length < index) column.push(Number.NaN);
  column[index] = value;
}

function padded(column: number[], length: number): Float64Array {
  const values = new Float64Array(length).fill(Number.NaN, column.length);
  values.set(column);
  return values;
}
