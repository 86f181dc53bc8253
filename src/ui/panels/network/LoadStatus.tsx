import { Download } from 'lucide-react';
import {
  type CatalogueEntry,
  catalogueTitle,
  downloadBytes,
  downloadHost,
  formatMegabytes,
} from '../../../engine/networks/catalogue';
import { NotDownloaded } from '../../../workers/jobs/loadCatalogue';
import { Button, Note } from '../../kit/controls';
import { opening } from '../../workspace/files/door';
import { downloadNetwork } from '../../workspace/files/pickNetwork';
import { StatusLine, useAction } from '../../workspace/jobs';
import { useNetwork } from '../../workspace/queries/network';
import styles from './network.module.css';

/** How the scenario's own network is coming along. */
export function LoadStatus() {
  const job = useNetwork();
  const isOpening = useAction(opening).status === 'running';
  if (job.error instanceof NotDownloaded)
    return isOpening ? <Note>Opening…</Note> : <DownloadOffer entry={job.error.entry} />;
  return <StatusLine job={job} doing="Loading the network" />;
}

function DownloadOffer({ entry }: { entry: CatalogueEntry }) {
  return (
    <>
      <Note tone="warning">{catalogueTitle(entry)} is not on this device yet.</Note>
      <Button
        variant="primary"
        icon={Download}
        className={styles.wrapping}
        onClick={() => downloadNetwork(entry.name)}
      >
        Download ({formatMegabytes(downloadBytes(entry))}, from {downloadHost(entry)})
      </Button>
    </>
  );
}
