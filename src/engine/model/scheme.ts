import type { Graph } from '../graph/usableGraph';
import type { RuleFile } from '../rules/ruleFile';
import type { CommonSettings } from './commonSettings';
import type { Explanation, Scene } from './explanation';
import type { Model } from './view';

/** What a scheme says of itself. The page loads this at once, so it must import no kernel. */
export interface Scheme<Settings = CommonSettings> {
  label: string;
  /** One sentence for the picker. */
  summary: string;
  /** What travels: 'payment', 'transaction', 'request'. */
  noun: string;
  /** Offered in plain sight, and not under "Others". */
  isFeatured?: boolean;
  /** The scheme's own settings that matter, given the others. Only these may change its model. */
  parameters(settings: Settings): (keyof Settings)[];
  /** Values that its mechanics get in place of the user's, such as a protocol's constants. */
  constants?(settings: Settings): Partial<Settings>;
  /** For a deployed protocol or an approximation: what is modelled and what is left out. */
  caveat?(settings: Settings): string | undefined;
  capabilities: Capabilities;
  /** The rule file that it runs, if it is one. */
  rules?: RuleFile;
  /** Roughly the work of one analysis, to weigh progress by. By default, nodes². */
  work?(nodes: number, settings: Settings): number;
  /** Its mechanics, or the name of built-in ones, which only workers need to load. */
  mechanics: Mechanics<Settings> | string;
}

/** What code outside the schemes may ask, in place of a scheme's name. */
export interface Capabilities {
  /**
   * Senders pick the cheapest routes to a recipient. Routes are costly and outlive the adversaries,
   * betweenness is taken over them, and a new channel can change them.
   */
  sourceRouted?: boolean;
  /** Transactions travel on a privacy graph, which the page can draw. */
  privacyGraph?: boolean;
  /** Only a transaction's stem can be intercepted. One that is missed ends in a broadcast. */
  stems?: boolean;
  /** The real protocol keeps its routes for an epoch, where the model draws each anew. */
  epochs?: boolean;
}

export interface Mechanics<Settings = CommonSettings> {
  prepare(graph: Graph, prior: Float64Array, settings: Settings): Model;
  explain(scene: Scene<Settings>): Explanation;
}
