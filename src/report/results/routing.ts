import { formatCount } from '../../engine/format';
import { hasFeePolicies, type Topology } from '../../engine/graph/topology';
import { type Cost, clientOf, resolveSettings } from '../../engine/schemes/lightning/assumptions';
import { schemeOf } from '../../engine/schemes/registry';
import type { Settings } from '../../engine/schemes/settings';
import { present } from './report';

const PLAIN_COSTS: Partial<Record<Cost, string>> = {
  paper: "by the paper's fee formula",
  weight: 'by edge weights',
  hops: 'by fewest hops',
};

/** The client, amount and timelock behind an answer, and what "Automatic" chose. Lightning only. */
export function routingInWords(topology: Topology, settings: Settings): string | undefined {
  if (!schemeOf(settings).capabilities.sourceRouted) return undefined;
  const { cost, padding } = resolveSettings(topology, settings);
  // Where no edge has a weight, each counts as 1.
  const how =
    PLAIN_COSTS[cost === 'weight' && !topology.fields.weight ? 'hops' : cost] ??
    `as ${clientOf(cost)?.name} does`;
  const amount = settings.amount.toLocaleString('en', { maximumFractionDigits: 3 });
  return present(
    `Assumes that everyone pays ${amount} sat and routes ${how}.`,
    settings.cost !== cost && reasonFor(cost, topology, settings),
    (padding !== null || settings.about === 'recipient') && `${timelockInWords(padding)}.`,
  ).join(' ');
}

/** `padding` is null where the timelock is hidden. */
export function timelockInWords(padding: number | null): string {
  if (padding === null) return 'The adversary ignores the timelock';
  return `The adversary sees the timelock, ${padding > 0 ? `padded by up to ${formatCount(padding)} blocks` : 'unpadded'}`;
}

function reasonFor(cost: Cost, topology: Topology, settings: Settings): string {
  const chosen = settings.cost === 'auto' ? 'Automatic chose' : "The paper's model takes";
  if (cost === 'weight') {
    if (!topology.fields.weight && !hasFeePolicies(topology))
      return 'No edge has a fee or a weight.';
    return hasFeePolicies(topology)
      ? `${chosen} weights, and ignores fees until most edges have one.`
      : `${chosen} weights, as no edge has a fee.`;
  }
  const choice = cost === 'lnd' ? 'LND, the commonest client,' : 'that formula,';
  const unused = topology.fields.weight ? ' Edge weights are ignored.' : '';
  return `${chosen} ${choice} as the network has fees.${unused}`;
}
