import { caveatOf } from '../../engine/analysis/settingsInUse';
import { counted, formatCount } from '../../engine/format';
import { nodeNamer } from '../../engine/graph/nodeNames';
import { displayName, type Topology } from '../../engine/graph/topology';
import { flagName } from '../../engine/parameters';
import { resolveCost } from '../../engine/schemes/lightning/assumptions';
import { chancesOf, schemeOf } from '../../engine/schemes/registry';
import { BUILT_IN_SCHEMES, PARAMETERS, type Settings } from '../../engine/schemes/settings';
import { present } from './report';
import { routingInWords } from './routing';

/** The network and settings that a result is about. */
export interface Subject {
  network: {
    title: string;
    synthetic: boolean;
    topology: Topology;
    report?: { assumptions: string[] };
  };
  settings: Settings;
}

const NAMES_SHOWN = 8;

/** What any result about a network assumes. Its reports and its CSV all end with these. */
export function assumptionsOf({ network, settings }: Subject): string[] {
  return present(
    network.synthetic && 'This network is synthetic.',
    ...(network.report?.assumptions ?? []),
    ...conditionsOf(network.topology, settings),
    caveatOf({ ...settings, cost: resolveCost(network.topology, settings.cost) }),
  );
}

/** The assumptions that no control shows, and so the page's answer and its exports state too. */
export function conditionsOf(topology: Topology, settings: Settings): string[] {
  const added = Object.entries(countAdded(topology) ?? {}).flatMap(([things, count]) =>
    count > 0 ? counted(count, things.slice(0, -1)) : [],
  );
  return present(
    added.length > 0 && `The scenario adds ${added.join(' and ')} to this network.`,
    routingInWords(topology, settings),
  );
}

/** A wallet counts with its channel, apart from other nodes and arcs. */
export function countAdded({ added, twoWay }: Topology) {
  if (!added) return undefined;
  const wallets = added.roles.filter((role) => role === 'endpoint').length;
  const arcs = twoWay.subarray(added.firstEdge).reduce((count, both) => count + 1 + both, 0);
  return { wallets, nodes: added.roles.length - wallets, arcs: arcs - 2 * wallets };
}

/** As `--scheme` takes it, or as the user named their own. */
export function schemeName(settings: Settings): string {
  const scheme = schemeOf(settings);
  return scheme === BUILT_IN_SCHEMES[settings.scheme] ? settings.scheme : scheme.label;
}

/** The scheme with its main settings, and any other that was changed. */
export function schemeInWords(settings: Settings): string {
  const flags = schemeOf(settings)
    .parameters(settings)
    .filter((name) => !PARAMETERS[name].advanced || settings[name] !== PARAMETERS[name].default)
    .map((name) => `--${flagName(name)} ${settings[name]}`);
  const chances = chancesOf(settings).map(({ key, value }) => `--set ${key}=${value}`);
  return [schemeName(settings), ...chances, ...flags].join(' ');
}

export function listNodes(ids: string[], topology?: Topology): string {
  const name = topology ? nodeNamer(topology) : (id: string) => displayName(id);
  const more = ids.length > NAMES_SHOWN ? ` and ${formatCount(ids.length - NAMES_SHOWN)} more` : '';
  return ids.slice(0, NAMES_SHOWN).map(name).join(', ') + more || 'none';
}

/** The setup of a report that looks into one set of adversaries. */
export function setupOf(subject: Subject, adversaries: string[]): [string, string][] {
  return [
    ['Network', subject.network.title],
    ['Scheme', schemeInWords(subject.settings)],
    ['Adversaries', listNodes(adversaries, subject.network.topology)],
  ];
}
