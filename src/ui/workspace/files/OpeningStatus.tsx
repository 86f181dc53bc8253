import { X } from 'lucide-react';
import { Fragment, useEffect } from 'react';
import { syntheticNetwork, syntheticTitle } from '../../../engine/networks/synthetic';
import { NotDownloaded } from '../../../workers/jobs/loadCatalogue';
import { Button, IconButton, Note, notify } from '../../kit/controls';
import { StatusLine, useAction } from '../jobs';
import { opening } from './door';
import styles from './door.module.css';
import { pickNetwork } from './pickNetwork';

/** How the opening is coming along, beside the controls that began it. */
export function OpeningStatus() {
  const job = useAction(opening);
  const { status, error, message } = job;
  if (status === 'cancelled') return null;
  if (status !== 'failed') return <StatusLine job={job} doing="Opening" />;
  const download = error instanceof NotDownloaded ? error : null;
  const standIn = download && syntheticNetwork(download.entry.standIn);
  return (
    <>
      <div data-opening-error className={styles.error}>
        <Note tone="error">{download?.failure ?? message}</Note>
        <IconButton label="Dismiss" icon={X} onClick={job.clear} />
      </div>
      {download && (
        <Note>
          You can also save{' '}
          {download.entry.files.map(({ name, url }, at) => (
            <Fragment key={url}>
              {at > 0 && ' and '}
              <a href={url} title={url} target="_blank" rel="noreferrer" className={styles.address}>
                {name}
              </a>
            </Fragment>
          ))}{' '}
          yourself, and drop {download.entry.files.length > 1 ? 'them' : 'it'} here.
        </Note>
      )}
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

/** Shows the error as a notice where no OpeningStatus is in sight: on some pages, or on a phone. */
export function OpeningNotice() {
  const { message } = useAction(opening);
  useEffect(() => {
    const places = [...document.querySelectorAll<HTMLElement>('[data-opening-error]')];
    if (message && !places.some((place) => place.offsetParent)) notify(message, { tone: 'error' });
  }, [message]);
  return null;
}
