// A hop-by-hop scheme as data. docs/rules.md defines each part.

export const SOURCES = ['self', 'outbound', 'inbound'] as const;
export const TARGETS = ['outbound', 'inbound', 'peer', 'successor', 'anyone', 'broadcast'] as const;
export const FIRST_PHASE = 'start';
export const RULE_LIMITS = { rules: 64, moves: 64, phases: 32, parameters: 32, nameLength: 60 };

/** It has to pass for one word in `--set NAME=VALUE`, and never for a number. */
export const PARAMETER_NAME = /^\p{L}[\p{L}\p{N}_-]{0,31}$/u;

/** Who handed a transaction over. A stranger is no peer of the holder, and no rule can name it. */
export type Source = (typeof SOURCES)[number] | 'stranger';
export type Target = (typeof TARGETS)[number];

export interface Move {
  /** A number, or a parameter's name. Left out, the move takes the rest. */
  chance?: number | string;
  to: Target;
  /** False leaves the previous node out of the choice. */
  back?: boolean;
  phase?: string;
}

export interface Rule {
  from?: (typeof SOURCES)[number];
  phase?: string;
  moves: Move[];
}

export interface RuleParameter {
  default: number;
  label?: string;
  help?: string;
}

export interface RuleFile {
  anonscope: 'scheme';
  version: number;
  name: string;
  description?: string;
  /** Whether the phase is written in the message. */
  visible?: boolean;
  parameters?: Record<string, RuleParameter>;
  rules: Rule[];
}

export const BLANK_RULES: RuleFile = {
  anonscope: 'scheme',
  version: 1,
  name: 'My scheme',
  rules: [],
};

/** The setting that holds a parameter's value, where that is not left at its default. */
export type ChanceName = `set.${string}`;

export interface RuleSettings {
  /** What the scheme 'rules' runs. */
  schemeFile?: RuleFile;
  [name: ChanceName]: number | undefined;
}

export const chanceName = (parameter: string): ChanceName => `set.${parameter}`;
export const isChanceName = (name: string): name is ChanceName => name.startsWith('set.');

/** NaN for a name that is no parameter of the file. */
export function parameterValue({ parameters = {} }: RuleFile, name: string, given: RuleSettings) {
  if (!Object.hasOwn(parameters, name)) return Number.NaN;
  return given[chanceName(name)] ?? parameters[name].default;
}

/** The file with the values that are set as its defaults. */
export function withValues(file: RuleFile, given: RuleSettings): RuleFile {
  const entries = Object.entries(file.parameters ?? {});
  if (entries.every(([name]) => given[chanceName(name)] === undefined)) return file;
  const parameters = entries.map(([name, one]) => [
    name,
    { ...one, default: parameterValue(file, name, given) },
  ]);
  return { ...file, parameters: Object.fromEntries(parameters) };
}

/** The index of the first rule that matches, or -1. */
export function ruleFor({ rules }: RuleFile, source: Source, phase: string): number {
  return rules.findIndex(
    (rule) => (rule.from ?? source) === source && (rule.phase ?? phase) === phase,
  );
}

/** Every phase that the file names, after the first. */
export function phasesOf({ rules }: Pick<RuleFile, 'rules'>): string[] {
  const named = rules.flatMap((rule) => [rule, ...rule.moves].flatMap(({ phase }) => phase ?? []));
  return [...new Set([FIRST_PHASE, ...named])];
}

export function usesTarget({ rules }: RuleFile, target: Target): boolean {
  return rules.some(({ moves }) => moves.some(({ to }) => to === target));
}
