import { Download } from 'lucide-react';
import { sum } from '../../../engine/arrays';
import {
  type CatalogueEntry,
  catalogueTitle,
  downloadBytes,
  downloadHost,
  formatMegabytes,
} from '../../../engine/networks/catalogue';
import type { Network } from '../../../engine/scenario/scenario';
import { changeScenario } from '../../../engine/sweeps/measurement';
import { checkSweep, type Sweep, withNetworkValues } from '../../../engine/sweeps/sweep';
import { Button } from '../../kit/controls';
import { changeSweep } from './experiment';
import styles from './experiments.module.css';
import { networkInExplore } from './ownScenario';
import { useCatalogue } from './useCatalogue';

interface DownloadOfferProps {
  sweep: Sweep;
  missing: CatalogueEntry[];
  onDownload(): void;
}

const list = (items: string[]) => new Intl.ListFormat('en-GB').format(new Set(items));

export function DownloadOffer({ sweep, missing, onDownload }: DownloadOfferProps) {
  const catalogue = useCatalogue();
  const replaceRealNetworks = (standIn: (entry: CatalogueEntry) => Network) => {
    const swap = (network: Network) => {
      const name = network.kind === 'catalogue' && network.name;
      const entry = [...missing, ...catalogue].find((candidate) => candidate.name === name);
      return entry ? standIn(entry) : network;
    };
    const swapped = changeScenario(sweep, { network: swap(sweep.scenario.network) });
    changeSweep(checkSweep(withNetworkValues(swapped, (values) => values.map(swap))));
  };
  const isOne = missing.length === 1;
  return (
    <section aria-label="Download" className={`${styles.card} ${styles.offer}`}>
      <h2>
        {isOne ? `${catalogueTitle(missing[0])} is` : `${missing.length} real snapshots are`} not on
        this device yet
      </h2>
      <p>
        Published by {list(missing.map(({ credit }) => credit))}. Nothing is fetched until you ask,
        and then only once.
      </p>
      <div>
        <Button variant="primary" icon={Download} onClick={onDownload}>
          Download {formatMegabytes(sum(missing.map(downloadBytes)))} from{' '}
          {list(missing.map(downloadHost))}
        </Button>
        <Button
          onClick={() =>
            replaceRealNetworks(({ standIn }) => ({ kind: 'synthetic', name: standIn }))
          }
        >
          Use {isOne ? 'a synthetic look-alike' : 'synthetic look-alikes'}
        </Button>
        {isOne && (
          <Button onClick={() => replaceRealNetworks(networkInExplore)}>
            Use the network open in Explore
          </Button>
        )}
      </div>
    </section>
  );
}
