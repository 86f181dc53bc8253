import { fingerprintOf } from '../graph/fingerprint';
import { isChanceName } from '../rules/ruleFile';
import type { Network, Scenario } from '../scenario/scenario';
import type { LessonStep } from './lesson';
import { settingsByName } from './measures';

const WAYS_OF_LOOKING = ['mix.message', 'mix.picture', 'mix.truth'];

const identityOf = (network: Network) =>
  network.kind === 'custom'
    ? fingerprintOf(network.topology)
    : [network.kind, network.kind === 'generated' ? network.spec : network.name];

/** By value, since a scenario that was handed in shares no object with the lesson's. */
function partsOf(scenario: Scenario) {
  const { network, additions, adversaries, mix } = scenario;
  return new Map<string, unknown>([
    ['network', identityOf(network)],
    ['additions', additions],
    ['adversaries', Array.isArray(adversaries) ? adversaries.toSorted() : adversaries],
    ['trace', mix.trace],
    ['rules', scenario.settings.schemeFile],
    ...settingsByName(scenario),
  ]);
}

/** The parts and settings in which two scenarios differ, where that could change a result. */
export function differences(one: Scenario, other: Scenario): string[] {
  const [a, b] = [partsOf(one), partsOf(other)];
  const isSame = (part: string) =>
    a.get(part) === b.get(part) || JSON.stringify(a.get(part)) === JSON.stringify(b.get(part));
  return [...new Set([...a.keys(), ...b.keys()])].filter(
    (part) => !WAYS_OF_LOOKING.includes(part) && !isSame(part),
  );
}

/** What differs from the step's scenario although the step's controls cannot make it so. */
export function changesNotOffered({ scenario, controls, ranges }: LessonStep, now: Scenario) {
  const offered: string[] = controls;
  const values = settingsByName(now);
  return differences(scenario, now).filter((part) => {
    if (part === 'network') return !offered.includes('edit') || now.network.kind !== 'custom';
    if (isChanceName(part) && offered.includes('rules')) return false;
    const range = ranges.get(part);
    const value = Number(values.get(part));
    return !offered.includes(part) || (range && !(value >= range.min && value <= range.max));
  });
}
