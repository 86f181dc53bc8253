/** What one adversary learns about a node when it is the only one. Shares are of the node's transactions. */
export interface LoneFigures<Node = number> {
  node: Node;
  intercepted: number;
  named: number;
  suspicion: number;
}

/** The weight of other nodes' transactions that look like the watched node's. Parts add up by key. */
export type Cover = Map<number, number>;

/** Works out every lone adversary of one node in a single pass. */
export interface LoneWatch {
  parts: number;
  /** False when the adversary sees more than the pass takes in, so that suspicion is too low. */
  isExact: boolean;
  coverIn(part: number): Cover;
  /** For each node that sees anything. */
  figures(cover: Cover): LoneFigures[];
}
