import { download } from '../../kit/controls';
import { useNetwork } from '../../panels/network/networkStore';
import { useScenario } from '../scenarioStore';
import { keeper } from './keeper';

const LONGEST_STEM = 60;

/** A file name after the network, which says so when the network is synthetic. */
export function fileName(ending: string): string {
  const { title = '', synthetic = false } = useNetwork.getState().loaded ?? {};
  const words = title
    .toLowerCase()
    .slice(0, LONGEST_STEM)
    .match(/[\p{L}\p{N}]+/gu) ?? ['network'];
  const label = synthetic && !words.includes('synthetic') ? 'synthetic-' : '';
  return `${label}${words.join('-')}${ending}`;
}

export async function saveScenarioFile(): Promise<void> {
  const name = fileName('.anonscope.json');
  const stored = { kind: 'scenario', content: useScenario.getState() } as const;
  download(name, await keeper.run('storage.writeFile', null, stored));
}
