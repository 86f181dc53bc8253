import type { MixSettings } from '../mixes/mixScenario';
import type { Observation } from '../model/observation';
import type { ChanceName } from '../rules/ruleFile';
import type { Scenario } from '../scenario/scenario';
import type { SettingName } from '../schemes/settings';
import { type Claim, measuresIn } from './claims';
import { type Line, measuresOf } from './markup';
import type { Measure, Unit } from './measures';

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

export type Control =
  'adversaries' | 'edit' | 'rules' | SettingName | ChanceName | `mix.${keyof MixSettings}`;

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
  marks: number;
}

/** A question whose answer is a number. */
export interface Question {
  text: Line;
  /** Null in a student's copy. */
  answer: Measure | null;
  unit: Unit;
  /** How far a right answer may be from the engine's value. */
  tolerance: number;
  explanation: Line[];
  marks: number;
}

export interface Challenge {
  goals: { text: Line; claim: Claim }[];
  hint: Line;
  /** Null in a student's copy. */
  solution: Scenario | null;
  explanation: Line[];
  marks: number;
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
  questions: Question[];
  challenge: Challenge | null;
  /** What was drawn for this variant, here or in an earlier step, such as "pf 0.8". */
  drawn: string[];
}

export interface Lesson {
  title: string;
  summary: string;
  sources: string[];
  steps: LessonStep[];
  /** It holds no right choice, feedback, answer, solution or explanation. */
  isStudentCopy: boolean;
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

export function hasTask({ prediction, questions, challenge }: LessonStep): boolean {
  return prediction !== null || questions.length > 0 || challenge !== null;
}

/** The words about the step as it starts: all but a challenge's explanation. */
export function linesOf({ text, prediction, questions, challenge }: LessonStep): Line[] {
  return [
    ...text,
    ...(prediction ? [prediction.question, ...prediction.explanation] : []),
    ...(prediction?.choices.flatMap(({ text, feedback }) => [text, feedback]) ?? []),
    ...questions.flatMap(({ text, explanation }) => [text, ...explanation]),
    ...(challenge ? [...challenge.goals.map(({ text }) => text), challenge.hint] : []),
  ];
}

/** Every measure that the step names, wherever it does so. */
export function measuresOfStep(step: LessonStep): Measure[] {
  const { figures, prediction, questions, challenge } = step;
  const claimants = [...(prediction?.choices ?? []), ...(challenge?.goals ?? [])];
  return [
    ...figures,
    ...measuresOf([...linesOf(step), ...(challenge?.explanation ?? [])]),
    ...claimants.flatMap(({ claim }) => measuresIn(claim)),
    ...questions.flatMap(({ answer }) => answer ?? []),
  ];
}
