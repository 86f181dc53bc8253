import type { MixSettings } from '../mixes/mixScenario';
import type { Observation } from '../model/observation';
import type { ChanceName } from '../rules/ruleFile';
import type { Scenario } from '../scenario/scenario';
import type { SettingName } from '../schemes/settings';
import type { Claim } from './claims';
import type { Line } from './markup';
import { type Measure, settingsByName } from './measures';

export const NETWORK_PANELS = [
  'shading',
  'posterior',
  'observations',
  'boxes',
  'histogram',
  'working',
  'follow',
  'guess',
] as const;
export const MIX_PANELS = [
  'mix.player',
  'mix.round',
  'mix.contacts',
  'mix.suspects',
  'mix.success',
] as const;
export type Panel = (typeof NETWORK_PANELS | typeof MIX_PANELS)[number];

const WAYS_OF_LOOKING = ['mix.message', 'mix.picture', 'mix.truth'];

export type Control =
  'adversaries' | 'edit' | SettingName | ChanceName | `mix.${keyof MixSettings}`;

/** What a measure is taken of. Without an observation, the likeliest is meant. */
export interface Situation {
  scenario: Scenario;
  observation: Observation<string> | null;
}

export interface Choice {
  text: Line;
  feedback: Line;
  isRight: boolean;
  /** What the engine would find if this choice were right. */
  claim: Claim;
}

export interface Prediction {
  question: Line;
  choices: Choice[];
  explanation: Line[];
}

export interface Challenge {
  goals: { text: Line; claim: Claim }[];
  hint: Line;
  solution: Scenario;
  explanation: Line[];
}

export interface LessonStep extends Situation {
  title: string;
  text: Line[];
  /** Other situations that the text compares this one with, by name. */
  cases: Map<string, Situation>;
  figures: Measure[];
  panels: Panel[];
  controls: Control[];
  /** The ends of a setting's slider, where the step narrows them. */
  ranges: Map<string, { min: number; max: number }>;
  prediction: Prediction | null;
  challenge: Challenge | null;
}

export interface Lesson {
  title: string;
  summary: string;
  sources: string[];
  steps: LessonStep[];
  /** The JSON that it was read from, which is what a file or a link holds. */
  json: object;
}

export function isMixPanel(panel: Panel): boolean {
  return panel.startsWith('mix.');
}

export function isAboutMixes({ panels }: LessonStep): boolean {
  return panels.some(isMixPanel);
}

export function followsTransactions({ panels }: LessonStep): boolean {
  return panels.includes('follow') || panels.includes('guess');
}

/** The parts of a scenario that differ from the step's although it has no control for them. */
export function changesNotOffered({ scenario: start, controls }: LessonStep, now: Scenario) {
  const before = settingsByName(start);
  const offered: string[] = controls.map((control) => (control === 'edit' ? 'network' : control));
  return [
    ...(now.network === start.network ? [] : ['network']),
    ...(JSON.stringify(now.adversaries) === JSON.stringify(start.adversaries)
      ? []
      : ['adversaries']),
    ...[...settingsByName(now)].flatMap(([name, value]) =>
      value === before.get(name) ? [] : name,
    ),
  ].filter((part) => !offered.includes(part) && !WAYS_OF_LOOKING.includes(part));
}
