import type { Scenario } from '../../../engine/scenario/scenario';
import { download } from '../../kit/controls';
import { knownNetwork } from '../queries/network';
import { storagePool } from './storagePool';

const LONGEST_STEM = 60;

/** A file name after the network, which says so when the network is synthetic. */
export function fileName({ network, settings }: Scenario, ending: string): string {
  const { title = '', synthetic = false } = knownNetwork(network, settings.seed) ?? {};
  const slug = slugOf(title, 'network');
  const label = synthetic && !slug.split('-').includes('synthetic') ? 'synthetic-' : '';
  return `${label}${slug}${ending}`;
}

/** A title as part of a file name. */
export function slugOf(title: string, ifEmpty: string): string {
  return (
    title
      .toLowerCase()
      .slice(0, LONGEST_STEM)
      .match(/[\p{L}\p{N}]+/gu)
      ?.join('-') ?? ifEmpty
  );
}

export async function saveScenarioFile(content: Scenario): Promise<void> {
  const file = await storagePool.run('storage.writeFile', null, { kind: 'scenario', content });
  download(fileName(content, '.anonscope.json'), file);
}
