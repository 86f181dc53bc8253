/** What a path function may use. It cannot tell who the adversaries are. */
export interface PathContext {
  /** The ids of all nodes that take part. */
  nodes: readonly string[];
  peers(id: string): readonly string[];
  /** The peers to which the node opened the connection, and those that opened one to it. */
  outbound(id: string): readonly string[];
  inbound(id: string): readonly string[];
  /** From 0 up to 1, by the seed. With `Math.random` a result could not be repeated. */
  random(): number;
  /** One of the items, all equally likely. */
  pick<Item>(items: readonly Item[]): Item;
}

/** Draws the nodes that hold one transaction in turn, from its sender to the one that broadcasts it. */
export type PathFunction = (sender: string, context: PathContext) => Iterable<string>;

export interface CodedScheme {
  path: PathFunction;
  name?: string;
  /** Transactions of each sender that the adversary learns from. It is scored on as many again. */
  runs?: number;
}
