import { useEffect, useState } from 'react';
import { messageOf } from '../../../engine/errors';
import type { CatalogueEntry } from '../../../engine/networks/catalogue';
import { readCatalogue } from '../../../workers/jobs/loadCatalogue';
import { notify } from '../../kit/controls';
import { hostForPage } from '../../workspace/host';

/** Empty until it has been read. */
export function useCatalogue(): CatalogueEntry[] {
  const [catalogue, setCatalogue] = useState<CatalogueEntry[]>([]);
  useEffect(() => {
    const reading = new AbortController();
    readCatalogue(hostForPage, reading.signal).then(setCatalogue, (error) => {
      if (!reading.signal.aborted) notify(messageOf(error), { tone: 'error' });
    });
    return () => reading.abort();
  }, []);
  return catalogue;
}
