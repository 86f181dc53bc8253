import { caveatOf } from '../../engine/analysis/settingsInUse';
import { counted, formatCount } from '../../engine/format';
import { nodeNamer } from '../../engine/graph/nodeNames';
import type { Topology } from '../../engine/graph/topology';
import { flagName } from '../../engine/parameters';
import { resolveCost } from '../../engine/schemes/lightning/assumptions';
import { schemeOf } from '../../engine/schemes/registry';
import { PARAMETERS, type Settings } from '../../engine/schemes/settings';
import { present } from './report';
import { routingInWords } from './routing';

/** The network and settings that a result is about. */
export interface Subject {
  network: { title: string; synthetic: boolean; topology: Topology };
  settings: Settings;
}

const NAMES_SHOWN = 8;

/** What any result about a network assumes. Its reports and its CSV all end with these. */
export function assumptionsOf({ network, settings }: Subject): string[] {
  return present(
    network.synthetic && 'This network is synthetic.',
    additionsTo(network.topology),
    routingInWords(network.topology, settings),
    caveatOf({ ...settings, cost: resolveCost(network.topology, settings.cost) }),
  );
}

function additionsTo({ added, twoWay }: Topology): string | undefined {
  if (!added) return undefined;
  const wallets = added.roles.filter((role) => role === 'endpoint').length;
  const nodes = added.roles.length - wallets;
  const arcs =
    twoWay.subarray(added.firstEdge).reduce((count, both) => count + 1 + both, 0) - 2 * wallets;
  const parts = present(
    wallets > 0 && counted(wallets, 'wallet'),
    nodes > 0 && counted(nodes, 'node'),
    arcs > 0 && counted(arcs, 'arc'),
  );
  return `The scenario adds ${parts.join(' and ')} to this network.`;
}

/** The scheme with its main settings, and any other that was changed. */
export function schemeInWords(settings: Settings): string {
  const flags = schemeOf(settings)
    .parameters(settings)
    .filter((name) => !PARAMETERS[name].advanced || settings[name] !== PARAMETERS[name].default)
    .map((name) => `--${flagName(name)} ${settings[name]}`);
  return [settings.scheme, ...flags].join(' ');
}

export function listNodes(ids: string[], { network }: Subject): string {
  const more = ids.length > NAMES_SHOWN ? ` and ${formatCount(ids.length - NAMES_SHOWN)} more` : '';
  return ids.slice(0, NAMES_SHOWN).map(nodeNamer(network.topology)).join(', ') + more || 'none';
}

/** The setup of a report that looks into one set of adversaries. */
export function setupOf(subject: Subject, adversaries: string[]): [string, string][] {
  return [
    ['Network', subject.network.title],
    ['Scheme', schemeInWords(subject.settings)],
    ['Adversaries', listNodes(adversaries, subject)],
  ];
}
