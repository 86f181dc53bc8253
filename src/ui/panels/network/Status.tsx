import { Download, X } from 'lucide-react';
import { useEffect, useRef } from 'react';
import {
  type CatalogueEntry,
  catalogueTitle,
  downloadBytes,
  downloadHost,
  formatMegabytes,
} from '../../../engine/networks/catalogue';
import { syntheticNetwork, syntheticTitle } from '../../../engine/networks/synthetic';
import type { JobProgress } from '../../../workers/job';
import { Button, IconButton, Note, notify, ProgressBar } from '../../kit/controls';
import styles from './network.module.css';
import { reloadNetwork, useNetwork } from './networkStore';
import { cancelOpening, useOpening } from './openingStore';
import { downloadNetwork, pickNetwork } from './pickNetwork';

/** How the scenario's own network is coming along. */
export function LoadStatus() {
  const progress = useNetwork((state) => state.progress);
  const error = useNetwork((state) => state.error);
  const undownloaded = useNetwork((state) => state.undownloaded);
  const isOpening = useOpening((state) => state.progress !== null);
  if (isOpening) return null;
  if (progress) return <Progress {...progress} />;
  if (undownloaded) return <DownloadOffer entry={undownloaded} />;
  return (
    error && (
      <>
        <Note tone="error">{error}</Note>
        <Button onClick={reloadNetwork}>Try again</Button>
      </>
    )
  );
}

/** How the network that the user is bringing in is coming along. */
export function OpeningStatus() {
  const { progress, error, failedDownload } = useOpening();
  const message = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // On a phone, or while presenting, this panel may be out of sight.
    if (error && message.current?.offsetParent === null) notify(error, { tone: 'error' });
  }, [error]);
  if (progress) return <Progress {...progress} onCancel={cancelOpening} />;
  if (!error) return null;
  const standIn = failedDownload && syntheticNetwork(failedDownload.entry.standIn);
  return (
    <>
      <div ref={message} className={styles.status}>
        <Note tone="error">{failedDownload?.failure ?? error}</Note>
        <IconButton label="Dismiss" icon={X} onClick={cancelOpening} />
      </div>
      {standIn && (
        <Button
          className={styles.wrapping}
          onClick={() => pickNetwork({ kind: 'synthetic', name: standIn.name })}
        >
          Use {syntheticTitle(standIn)}
        </Button>
      )}
    </>
  );
}

function Progress({ doing, done, onCancel }: JobProgress & { onCancel?: () => void }) {
  return (
    <div className={styles.status}>
      <div className={styles.progress}>
        <span title={doing}>{doing}</span>
        <ProgressBar label="Opening the network" done={done} />
      </div>
      {onCancel && <IconButton label="Cancel" icon={X} onClick={onCancel} />}
    </div>
  );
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
