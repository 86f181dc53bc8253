import type { Network } from '../scenario/scenario';
import { SYNTHETIC_NETWORKS } from './synthetic';
import { TEACHING_NETWORKS } from './teaching';

/** The network that a generator's spec or a name stands for. Loading it checks that it exists. */
export function networkNamed(name: string): Network {
  if (name.includes(':')) return { kind: 'generated', spec: name };
  const isAmong = (known: readonly { name: string }[]) => known.some((one) => one.name === name);
  if (isAmong(TEACHING_NETWORKS)) return { kind: 'teaching', name };
  return { kind: isAmong(SYNTHETIC_NETWORKS) ? 'synthetic' : 'catalogue', name };
}

export function nameOfNetwork(network: Network): string {
  return network.kind === 'generated' ? network.spec : network.name;
}
