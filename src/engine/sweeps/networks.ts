import { TopologyBuilder } from '../graph/topology';
import { GENERATORS, type Generator, type GeneratorName } from '../networks/generators';
import type { CustomNetwork, Network } from '../scenario/scenario';
import { parseTyped } from '../typedNumbers';

/** Holds the place of a file that could not be had. Its cells fail, and the others carry on. */
export interface MissingNetwork extends CustomNetwork {
  fault: string;
}

export function missingNetwork(name: string, fault: string): MissingNetwork {
  return { kind: 'custom', name, fault, ...new TopologyBuilder().build() };
}

export function isMissing(network: Network): network is MissingNetwork {
  return 'fault' in network;
}

/** The names of every generator's parameters. */
export const GENERATOR_VARIABLES = Object.values(GENERATORS).flatMap(({ parameters }) =>
  Object.keys(parameters),
);

/** A spec taken apart but not checked, since a sweep may pass through impossible ones. */
export function generatorOf(network: Network) {
  if (network.kind !== 'generated') return null;
  const [word, ...given] = network.spec.split(':').map((part) => part.trim().toLowerCase());
  if (given.length === 0 || !Object.hasOwn(GENERATORS, word)) return null;
  const generator: Generator = GENERATORS[word as GeneratorName];
  const values = Object.values(generator.parameters).map(({ unit }, at) =>
    parseTyped(given[at] ?? given[0], unit !== 'share'),
  );
  return { ...generator, name: word as GeneratorName, values };
}
