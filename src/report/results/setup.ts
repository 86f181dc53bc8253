import { caveatOf, sybilSettingsOf } from '../../engine/analysis/settingsInUse';
import { counted, formatCount, formatShare } from '../../engine/format';
import { isSybil } from '../../engine/graph/growth';
import { nodeNamer } from '../../engine/graph/nodeNames';
import { displayName, type Topology } from '../../engine/graph/topology';
import { isolated } from '../../engine/isolates';
import { flagName } from '../../engine/parameters';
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
    assumptions?: string[];
  };
  settings: Settings;
}

const NAMES_SHOWN = 8;

/** What any result about a network assumes. Its reports and its CSV all end with these. */
export function assumptionsOf({ network, settings }: Subject): string[] {
  return present(
    network.synthetic && 'This network is synthetic.',
    ...(network.assumptions ?? []),
    ...conditionsOf(network.topology, settings),
    caveatOf(settings, network.topology),
  );
}

/** The assumptions that no control shows, and so the page's answer and its exports state too. */
export function conditionsOf(topology: Topology, settings: Settings): string[] {
  const { sybils, ...others } = countAdded(topology) ?? {};
  const added = Object.entries(others).flatMap(([things, count]) =>
    count ? counted(count as number, things.slice(0, -1)) : [],
  );
  return present(
    added.length > 0 && `The scenario adds ${added.join(' and ')} to this network.`,
    sybils && sybilsInWords(settings),
    routingInWords(topology, settings),
  );
}

const TARGET_WORDS = { random: 'at random', degree: 'by degree', greedy: 'greedily' };

function sybilsInWords(settings: Settings): string {
  const { sybils, sybilLinks, sybilTargets, sybilPull } = settings;
  const { sourceRouted } = schemeOf(settings).capabilities;
  const peers =
    sybilLinks === 'all'
      ? 'every honest node'
      : `${counted(sybilLinks, 'honest node')} chosen ${TARGET_WORDS[sybilTargets]}`;
  const acts = present(
    sybilLinks !== 0 &&
      `${sybils > 1 ? 'each ' : ''}${sourceRouted ? 'opening a free channel to' : 'dialling'} ${peers}`,
    !sourceRouted && sybilPull > 0 && `pulling ${formatShare(sybilPull)} of outbound connections`,
  );
  const how = acts.join(', and ') || 'with no connections, and so no part in it';
  return `${counted(sybils, 'Sybil')} ${sybils > 1 ? 'join' : 'joins'} the network, ${how}.`;
}

/** A wallet or a Sybil counts with its connections, apart from other nodes and arcs. */
export function countAdded(topology: Topology) {
  const { added, twoWay, source, target } = topology;
  if (!added) return undefined;
  const [wallets, sybils, nodes] = ['endpoint', 'adversary', 'relay'].map(
    (wanted) => added.roles.filter((role) => role === wanted).length,
  );
  const arcsOf = (edge: number) =>
    isSybil(topology, source[edge]) || isSybil(topology, target[edge]) ? 0 : 1 + twoWay[edge];
  // What is left of a two-way edge that a Sybil has pulled is not new.
  const pulled = new Set(added.removed?.map((edge) => [source[edge], target[edge]].sort().join()));
  let arcs = -2 * wallets;
  for (let edge = added.firstEdge; edge < source.length; edge++) {
    if (!pulled.has([source[edge], target[edge]].sort().join())) arcs += arcsOf(edge);
  }
  return { wallets, nodes, arcs, ...(sybils > 0 && { sybils }) };
}

/** As `--scheme` takes it, or as the user named their own. */
function schemeName(settings: Settings): string {
  const scheme = schemeOf(settings);
  return scheme === BUILT_IN_SCHEMES[settings.scheme] ? settings.scheme : scheme.label;
}

/** The scheme with its main settings, and any other that was changed. */
export function schemeInWords(settings: Settings): string {
  const flags = [...schemeOf(settings).parameters(settings), ...sybilSettingsOf(settings)]
    .filter((name) => !PARAMETERS[name].advanced || settings[name] !== PARAMETERS[name].default)
    .map((name) => `--${flagName(name)} ${settings[name]}`);
  const chances = chancesOf(settings).map(({ key, value }) => `--set ${key}=${value}`);
  return [schemeName(settings), ...chances, ...flags].join(' ');
}

export function listNodes(ids: string[], topology?: Topology, most = NAMES_SHOWN): string {
  const name = topology ? nodeNamer(topology) : (id: string) => isolated(displayName(id));
  const more = ids.length > most ? ` and ${formatCount(ids.length - most)} more` : '';
  return ids.slice(0, most).map(name).join(', ') + more || 'none';
}

/** The setup of a report that looks into one set of adversaries. */
export function setupOf(subject: Subject, adversaries: string[]): [string, string][] {
  return [
    ['Network', subject.network.title],
    ['Scheme', schemeInWords(subject.settings)],
    ['Adversaries', listNodes(adversaries, subject.network.topology)],
  ];
}
