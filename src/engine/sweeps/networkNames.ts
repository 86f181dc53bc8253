import { GENERATORS, type Generator, type GeneratorName } from '../networks/generators';
import { SYNTHETIC_NETWORKS, syntheticTitle } from '../networks/synthetic';
import { TEACHING_NETWORKS } from '../networks/teaching';
import type { CustomNetwork, Network } from '../scenario/scenario';

// A sweep names its networks, so that it stays small enough for an address: a teaching, synthetic
// or catalogue name, a generator's spec, or file:ID/TITLE for one that the caller holds.

type NamedNetwork = Exclude<Network, CustomNetwork>;

const FILE = /^file:[^/]*\//;

export function fileNetworkName(id: string | number, title: string): string {
  return `file:${id}/${title}`;
}

export function nameOfNetwork(network: Network): string {
  return network.kind === 'generated' ? network.spec : network.name;
}

/** Null for a file. */
export function networkNamed(name: string): NamedNetwork | null {
  if (FILE.test(name)) return null;
  if (name.includes(':')) return { kind: 'generated', spec: name };
  const isAmong = (known: readonly { name: string }[]) => known.some((one) => one.name === name);
  if (isAmong(TEACHING_NETWORKS)) return { kind: 'teaching', name };
  return { kind: isAmong(SYNTHETIC_NETWORKS) ? 'synthetic' : 'catalogue', name };
}

export function networkLabel(name: string): string {
  const synthetic = SYNTHETIC_NETWORKS.find((network) => network.name === name);
  if (synthetic) return syntheticTitle(synthetic);
  const teaching = TEACHING_NETWORKS.find((network) => network.name === name);
  return teaching?.title ?? name.replace(/^ln-(?=\d{4}$)/, 'Lightning in ').replace(FILE, '');
}

/** The names of every generator's parameters. */
export const GENERATOR_VARIABLES = Object.values(GENERATORS).flatMap(({ parameters }) =>
  Object.keys(parameters),
);

/** A spec taken apart but not checked, since a sweep may pass through impossible ones. */
export function generatorOf(name: string) {
  const [word, ...given] = name.split(':').map((part) => part.trim().toLowerCase());
  if (given.length === 0 || !Object.hasOwn(GENERATORS, word)) return null;
  const generator: Generator = GENERATORS[word as GeneratorName];
  const values = Object.keys(generator.parameters).map((_, at) => Number(given[at] ?? given[0]));
  return { ...generator, name: word as GeneratorName, values };
}
