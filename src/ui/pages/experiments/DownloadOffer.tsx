import { Download } from 'lucide-react';
import { sum } from '../../../engine/arrays';
import {
  type CatalogueEntry,
  catalogueTitle,
  downloadBytes,
  downloadHost,
  formatMegabytes,
} from '../../../engine/networks/catalogue';
import { type Axis, checkSweep, type Sweep } from '../../../engine/sweeps/sweep';
import { Button } from '../../kit/controls';
import { changeSweep } from './experimentStore';
import styles from './experiments.module.css';
import { networkInExplore } from './explore';
import { useCatalogue } from './useCatalogue';

interface DownloadOfferProps {
  sweep: Sweep;
  missing: CatalogueEntry[];
  onDownload(): void;
}

const list = (items: string[]) => new Intl.ListFormat('en-GB').format(new Set(items));

export function DownloadOffer({ sweep, missing, onDownload }: DownloadOfferProps) {
  const catalogue = useCatalogue();
  const replaceRealNetworks = (standIn: (entry: CatalogueEntry) => string) => {
    const swap = (name: string | number) => {
      const entry = [...missing, ...catalogue].find((candidate) => candidate.name === name);
      return entry ? standIn(entry) : String(name);
    };
    const along = (axis: Axis) =>
      axis.name === 'network' ? { ...axis, values: axis.values.map(swap) } : axis;
    const { base, axis, series } = sweep;
    changeSweep(
      checkSweep({
        base: { ...base, network: swap(base.network) },
        axis: along(axis),
        series: series && along(series),
      }),
    );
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
        <Button onClick={() => replaceRealNetworks(({ standIn }) => standIn)}>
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
