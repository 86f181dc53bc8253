import { FolderOpen } from 'lucide-react';
import { useRef, useState } from 'react';
import { messageOf } from '../../../engine/errors';
import {
  defaultSpec,
  formatSpec,
  GENERATORS,
  type GeneratorName,
} from '../../../engine/networks/generators';
import { SYNTHETIC_NETWORKS } from '../../../engine/networks/synthetic';
import { TEACHING_NETWORKS } from '../../../engine/networks/teaching';
import { generatorOf, networkLabel } from '../../../engine/sweeps/networkNames';
import { IconButton, Note, notify, Select } from '../../kit/controls';
import styles from './experiments.module.css';
import { networkInExplore } from './explore';
import { readNetworkFile } from './sweepNetworks';
import { useCatalogue } from './useCatalogue';

const IN_EXPLORE = 'in Explore';

interface NetworkChooserProps {
  /** Null when the choice adds to a list, which may take several files at once. */
  value: string | null;
  onChoose(networks: string[]): void;
}

export function NetworkChooser({ value, onChoose }: NetworkChooserProps) {
  const catalogue = useCatalogue();
  const picker = useRef<HTMLInputElement>(null);
  const [reading, setReading] = useState<string | null>(null);
  // Reading takes a while, and must not undo what was changed meanwhile.
  const choose = useRef(onChoose);
  choose.current = onChoose;

  const generated = (Object.keys(GENERATORS) as GeneratorName[]).map((name) => ({
    value: value && generatorOf(value)?.name === name ? value : formatSpec(defaultSpec(name)),
    label: `${GENERATORS[name].title} (generated)`,
  }));
  const named = [...catalogue, ...SYNTHETIC_NETWORKS, ...TEACHING_NETWORKS].map(({ name }) => name);
  const isListed = value === null || generatorOf(value) || named.includes(value);
  const options = [
    ...(isListed ? named : [value, ...named]).map((name) => ({
      value: name,
      label: networkLabel(name),
    })),
    ...generated,
    { value: IN_EXPLORE, label: 'The network open in Explore' },
  ];
  const openFiles = async (files: File[]) => {
    const networks: string[] = [];
    for (const file of files) {
      setReading(file.name);
      try {
        networks.push(await readNetworkFile(file));
      } catch (error) {
        notify(messageOf(error), { tone: 'error' });
      }
    }
    setReading(null);
    if (networks.length > 0 && picker.current) choose.current(networks);
  };
  return (
    <>
      <div className={styles.chooser}>
        <Select
          label={value === null ? 'Add a network' : 'Network'}
          placeholder="Add a network…"
          value={value}
          options={options}
          onChange={(name) => onChoose([name === IN_EXPLORE ? networkInExplore() : name])}
        />
        <IconButton
          label={value === null ? 'Add your own files' : 'Open your own file'}
          icon={FolderOpen}
          disabled={reading !== null}
          onClick={() => picker.current?.click()}
        />
        <input
          ref={picker}
          type="file"
          hidden
          multiple={value === null}
          onChange={({ target }) => {
            void openFiles([...(target.files ?? [])]);
            target.value = '';
          }}
        />
      </div>
      {reading && <Note>Reading {reading}…</Note>}
    </>
  );
}
