import type { Analysis } from '../analysis/result';
import { defaultsOf } from '../parameters';
import { LINKED_PARAMETERS, type LinkedSettings } from '../questions/linked';
import type { Settings } from '../schemes/settings';

export const VIEWS = {
  everyone: 'Everyone',
  node: 'My node',
  linked: 'Linked',
  compare: 'Compare',
} as const;

/** A result that is kept for comparison. It holds figures only, and so keeps no network alive. */
export interface Pin {
  network: string;
  /** Tells apart two networks of one name, as they were before anything was added. */
  fingerprint: string;
  /** Its added channels and named wallets, in words. */
  additions: string[];
  /** What the result assumes, in sentences that only the network could give. */
  conditions: string[];
  settings: Settings;
  result: Analysis;
}

/** What the user is looking at. It is stored with the scenario, and changes no analysis. */
export interface Focus {
  view: keyof typeof VIEWS;
  /** With its name, for a network that lacks it. */
  myNode: { id: string; name: string } | null;
  /** The few nodes that my node pays, or that pay it when the recipient is sought. */
  pays: string[];
  linked: LinkedSettings;
  /** Whether Linked follows my node alone. */
  linksMyNode: boolean;
  pin: Pin | null;
}

export const DEFAULT_FOCUS: Focus = {
  view: 'everyone',
  myNode: null,
  pays: [],
  linked: defaultsOf(LINKED_PARAMETERS),
  linksMyNode: false,
  pin: null,
};
