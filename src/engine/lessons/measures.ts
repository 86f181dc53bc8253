import { InputError } from '../errors';
import { quoted } from '../files/text';
import { formatBits, formatCount, formatShare } from '../format';
import type { Topology } from '../graph/topology';
import { MIX_PARAMETERS } from '../mixes/mixScenario';
import type { Parameter } from '../parameters';
import { isChanceName } from '../rules/ruleFile';
import type { Scenario } from '../scenario/scenario';
import { chancesOf, withoutChances } from '../schemes/registry';
import { PARAMETERS, type TableSettings } from '../schemes/settings';

export const UNITS = ['%', 'bits', ''] as const;
export type Unit = (typeof UNITS)[number];

interface Quantity {
  label: string;
  format(value: number): string;
  unit?: Unit;
  /** Written with a node's id, as in posterior:Ada. */
  isOfNode?: boolean;
}

const share = (label: string): Quantity => ({ label, format: formatShare, unit: '%' });
const bits = (label: string): Quantity => ({ label, format: formatBits, unit: 'bits' });
const count = (label: string): Quantity => ({ label, format: formatCount });

/** What a lesson can quote, show or ask for, besides the numeric settings. */
const RESULTS = {
  nodes: count('Nodes'),
  honest: count('Honest nodes'),
  adversaries: count('Adversaries'),
  adversaryShare: share('Adversaries’ share'),
  intercepted: share('Intercepted'),
  identified: share('Identified'),
  bestGuess: share('Best guess is right'),
  blindGuess: share('A blind guess is right'),
  entropy: bits('Median entropy'),
  highestEntropy: bits('Best-hidden sender'),
  ceiling: bits('Highest possible'),
  'overall.bestGuess': share('Best guess, over all'),
  'overall.entropy': bits('Entropy, over all'),
  suspects: count('Suspects'),
  bits: bits('Entropy'),
  minBits: bits('Min-entropy'),
  degree: { label: 'Degree of anonymity', format: (value) => value.toFixed(2) },
  effectiveSuspects: { label: 'Effective suspects', format: (value) => value.toFixed(1) },
  posterior: { ...share('Posterior'), isOfNode: true },
  seen: { ...share('Seen'), isOfNode: true },
  named: { ...share('Named'), isOfNode: true },
  addedEdges: count('Edges added'),
  removedEdges: count('Edges removed'),
  removedAdversaries: count('Adversaries let go'),
  'mix.right': share('Traced correctly'),
  'mix.predicted': share('Chance of a right guess'),
  'mix.predictedWithoutTwins': share('Chance of a right guess, twins aside'),
  'mix.entropy': bits('Median entropy'),
} satisfies Record<string, Quantity>;

export type ResultName = keyof typeof RESULTS;

function byName<Value>(ofNetwork: Record<string, Value>, ofMix: Record<string, Value>) {
  const prefixed = Object.entries(ofMix).map(([name, value]) => [`mix.${name}`, value] as const);
  return new Map([...Object.entries(ofNetwork), ...prefixed]);
}

/** Every setting, by the name that a lesson calls it. */
export const SETTINGS = byName<Parameter>(PARAMETERS, MIX_PARAMETERS);

/** The setting's description. Those of a rule file's parameters, `set.NAME`, depend on the scenario. */
export function parameterNamed(name: string, { settings }: Scenario): Parameter | undefined {
  return SETTINGS.get(name) ?? chancesOf(settings).find((one) => one.name === name)?.parameter;
}

export function settingsByName({ settings, mix }: Scenario) {
  const { schemeFile: _, ...values } = withoutChances(settings);
  const chances = Object.fromEntries(chancesOf(settings).map(({ name, value }) => [name, value]));
  return byName<string | number>({ ...(values as TableSettings), ...chances }, mix.settings);
}

const QUANTITIES = new Map<string, Quantity>(Object.entries(RESULTS));
for (const [name, parameter] of SETTINGS) {
  if (parameter.kind !== 'number' || QUANTITIES.has(name)) continue;
  const { label, unit } = parameter;
  QUANTITIES.set(name, unit === 'share' ? share(label) : { label, format: String });
}

function quantityNamed(name: string): Quantity | undefined {
  return isChanceName(name)
    ? { label: name.replace('set.', ''), format: String }
    : QUANTITIES.get(name);
}

export interface Measure {
  /** As written: NAME, then :NODE if it is about one, then @CASE if not about the step itself. */
  text: string;
  name: string;
  node: string | null;
  caseName: string | null;
}

export function isResult(name: string): name is ResultName {
  return Object.hasOwn(RESULTS, name);
}

export function parseMeasure(given: string, caseNames: readonly string[]): Measure {
  const text = given.trim();
  const [, name = '', node = null, caseName = null] =
    /^([^:@]*)(?::([^@]+))?(?:@(.+))?$/.exec(text) ?? [];
  const quantity = quantityNamed(name);
  if (!quantity) {
    throw new InputError(
      `There is no measure called ${quoted(text)}. Use a numeric setting, or one of ${Object.keys(RESULTS).join(', ')}.`,
    );
  }
  if (Boolean(quantity.isOfNode) !== (node !== null)) {
    const form = quantity.isOfNode ? `with a node, as in ${name}:Ada` : 'without a node';
    throw new InputError(`Write ${quoted(text)} ${form}.`);
  }
  if (caseName !== null && !caseNames.includes(caseName)) {
    throw new InputError(
      `${quoted(text)} needs a case called ${quoted(caseName)}. Add it to the step's "cases".`,
    );
  }
  return { text, name, node, caseName };
}

export function labelOf({ name, node, caseName }: Measure): string {
  const subject = node ?? caseName;
  return `${quantityNamed(name)?.label}${subject ? `: ${subject}` : ''}`;
}

export function unitOf({ name }: Measure): Unit {
  return quantityNamed(name)?.unit ?? '';
}

/** A dash where there is no value, as for the entropy when nothing is intercepted. */
export function formatReading({ name }: Measure, value: number): string {
  return Number.isNaN(value) ? '–' : (quantityNamed(name)?.format(value) ?? '');
}

/** How many pairs of nodes an edge joins in one network and none joins in the other. */
export function pairsOnlyIn(topology: Topology, other: Topology): number {
  const pairsOf = ({ ids, source, target }: Topology) =>
    new Set(
      Array.from(source, (from, edge) => JSON.stringify([ids[from], ids[target[edge]]].sort())),
    );
  const shared = pairsOf(other);
  return [...pairsOf(topology)].filter((pair) => !shared.has(pair)).length;
}

export function isOfObservation({ name }: Measure): boolean {
  return ['suspects', 'bits', 'minBits', 'degree', 'effectiveSuspects', 'posterior'].includes(name);
}
