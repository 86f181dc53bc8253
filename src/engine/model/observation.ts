/**
 * What an observation tells besides its nodes. To add a field, declare it here and word it in
 * `DETAIL_WORDING`: keys, order, copies and every listing then carry it.
 */
export interface Details {
  /** The blocks that remain after the last adversary, with the sender's padding. */
  timelock?: number;
  /** The phase in which it arrives, under rules that write it in the message. */
  phase?: string;
}

type Wording = { [Name in keyof Details]-?: (value: NonNullable<Details[Name]>) => string };

/** A short phrase for each detail, such as "timelock 80". */
const DETAIL_WORDING: Wording = {
  timelock: (blocks) => `timelock ${blocks}`,
  phase: (name) => `phase ${name}`,
};

/** What the adversary learns from one transaction. Only source routing has a last and successor. */
export interface Observation<Node = number> extends Details {
  predecessor: Node;
  first: Node;
  last?: Node;
  successor?: Node;
}

const NODE_FIELDS = ['predecessor', 'first', 'last', 'successor'] as const;
const DETAIL_FIELDS = Object.keys(DETAIL_WORDING) as (keyof Details)[];
const FIELDS = [...NODE_FIELDS, ...DETAIL_FIELDS];

/** Equal for two observations exactly when the adversary cannot tell them apart. */
export function observationKey<Node>(observation: Observation<Node>): string {
  return JSON.stringify(FIELDS.map((field) => observation[field]));
}

export function isSameObservation<Node>(a: Observation<Node>, b: Observation<Node>): boolean {
  return FIELDS.every((field) => a[field] === b[field]);
}

/** A fixed order, field by field. A missing field comes first. */
export function compareObservations(a: Observation, b: Observation): number {
  for (const field of FIELDS) {
    const [x, y] = [a[field], b[field]];
    if (x !== y) return x === undefined || (y !== undefined && x < y) ? -1 : 1;
  }
  return 0;
}

export function namesNode<Node>(observation: Observation<Node>, test: (node: Node) => unknown) {
  return NODE_FIELDS.some((field) => observation[field] !== undefined && test(observation[field]));
}

/** The observation's own fields, with each node passed through `convert`. */
export function mapObservation<From, To>(
  observation: Observation<From>,
  convert: (node: From) => To,
): Observation<To> {
  const mapped: Partial<Observation<To>> = {};
  for (const field of NODE_FIELDS) {
    if (observation[field] !== undefined) mapped[field] = convert(observation[field]);
  }
  for (const field of DETAIL_FIELDS) {
    if (observation[field] !== undefined) Object.assign(mapped, { [field]: observation[field] });
  }
  return mapped as Observation<To>;
}

/** A phrase for each detail that the observation has. */
export function describeDetails(details: Details): string[] {
  return DETAIL_FIELDS.filter((field) => details[field] !== undefined).map((field) =>
    (DETAIL_WORDING[field] as (value: unknown) => string)(details[field]),
  );
}

function withDetails(hops: string, details: Details): string {
  const phrases = describeDetails(details);
  return phrases.length > 0 ? `${hops} (${phrases.join(', ')})` : hops;
}

/** "From Ada to adversary Ben, then to Cy". */
export function describeObservation<Node>(
  observation: Observation<Node>,
  nameOf: (node: Node) => string,
): string {
  const { predecessor, first, last = first, successor } = observation;
  const parts = [`From ${nameOf(predecessor)} to adversary ${nameOf(first)}`];
  if (last !== first) parts.push(`later through adversary ${nameOf(last)}`);
  if (successor !== undefined) parts.push(`then to ${nameOf(successor)}`);
  return withDetails(parts.join(', '), observation);
}

/** "Ada → [Ben] → Cy", for tables. */
export function abbreviateObservation<Node>(
  observation: Observation<Node>,
  nameOf: (node: Node) => string,
): string {
  const { predecessor, first, last = first, successor } = observation;
  const spies = last === first ? nameOf(first) : `${nameOf(first)} … ${nameOf(last)}`;
  const exit = successor === undefined ? '' : ` → ${nameOf(successor)}`;
  return withDetails(`${nameOf(predecessor)} → [${spies}]${exit}`, observation);
}
