import type { Drawing } from '../graph/topology';
import { DEFAULT_MIX, type MixScenario } from '../mixes/mixScenario';
import { DEFAULT_SETTINGS, type Settings } from '../schemes/settings';
import type { Addition } from './additions';
import type { Adversaries } from './adversaries';
import { DEFAULT_FOCUS, type Focus } from './focus';

/** A network that was imported or drawn, and so has to be stored whole. */
export interface CustomNetwork extends Drawing {
  kind: 'custom';
  name: string;
  /** Set when it was made by editing a synthetic network, so that the label stays. */
  synthetic?: boolean;
  /** What was taken for granted in reading its files. Every result about it repeats these. */
  assumptions?: string[];
}

export type Network =
  | { kind: 'teaching' | 'synthetic' | 'catalogue'; name: string }
  /** `spec` is as for --generate, such as k-out:1000:8. The scenario's seed drives it. */
  | { kind: 'generated'; spec: string }
  | CustomNetwork;

/** Everything the user chose. Undo, autosave, links, files, lessons and sweeps all hold this. */
export interface Scenario {
  network: Network;
  /** What is added to the network, which itself stays as it was imported or drawn. */
  additions: Addition[];
  settings: Settings;
  adversaries: Adversaries;
  mix: MixScenario;
  focus: Focus;
}

export const FIRST_SCENARIO: Scenario = {
  network: { kind: 'teaching', name: 'towns' },
  additions: [],
  settings: DEFAULT_SETTINGS,
  adversaries: { by: 'degree', count: 2 },
  mix: DEFAULT_MIX,
  focus: DEFAULT_FOCUS,
};
