import { FolderOpen } from 'lucide-react';
import {
  defaultSpec,
  formatSpec,
  GENERATORS,
  type GeneratorName,
} from '../../../engine/networks/generators';
import { nameOfNetwork, networkNamed } from '../../../engine/networks/networkNames';
import { SYNTHETIC_NETWORKS } from '../../../engine/networks/synthetic';
import { TEACHING_NETWORKS } from '../../../engine/networks/teaching';
import type { Network } from '../../../engine/scenario/scenario';
import { generatorOf } from '../../../engine/sweeps/networks';
import { networkLabel } from '../../../report/results/values';
import { IconButton, Select } from '../../kit/controls';
import { useFileChooser } from '../../workspace/files/FileDoor';
import { OpeningStatus } from '../../workspace/files/OpeningStatus';
import { reporting } from '../../workspace/reporting';
import styles from './experiments.module.css';
import { networkInExplore } from './ownScenario';
import { useCatalogue } from './useCatalogue';
import { addNetworks, takeNetworks } from './useSweepTools';

const IN_EXPLORE = 'in Explore';
const OWN_FILE = 'own file';

/** Without a network, the choice adds to those that are varied. */
export function NetworkChooser({ network }: { network?: Network }) {
  const catalogue = useCatalogue();
  const chooseFiles = useFileChooser();
  const value = network && (network.kind === 'custom' ? OWN_FILE : nameOfNetwork(network));
  const generator = network && generatorOf(network);
  const listed = [
    ...[...catalogue, ...SYNTHETIC_NETWORKS, ...TEACHING_NETWORKS].map(({ name }) => ({
      value: name,
      label: networkLabel(networkNamed(name)),
    })),
    ...(Object.keys(GENERATORS) as GeneratorName[]).map((name) => ({
      value: value && generator?.name === name ? value : formatSpec(defaultSpec(name)),
      label: `${GENERATORS[name].title} (generated)`,
    })),
    { value: IN_EXPLORE, label: 'The network open in Explore' },
  ];
  const isListed = listed.some((option) => option.value === value);
  const own = network && value && !isListed ? [{ value, label: networkLabel(network) }] : [];
  const choose = (name: string) =>
    reporting(async () =>
      addNetworks([name === IN_EXPLORE ? networkInExplore() : networkNamed(name)]),
    )();
  return (
    <>
      <div className={styles.chooser}>
        <Select
          label={network ? 'Network' : 'Add a network'}
          placeholder="Add a network…"
          value={value ?? null}
          options={[...own, ...listed]}
          onChange={choose}
        />
        <IconButton
          label={network ? 'Open your own files' : 'Add your own files'}
          icon={FolderOpen}
          onClick={() => chooseFiles(takeNetworks)}
        />
      </div>
      <OpeningStatus />
    </>
  );
}
