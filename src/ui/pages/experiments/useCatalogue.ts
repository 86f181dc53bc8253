import type { CatalogueEntry } from '../../../engine/networks/catalogue';
import { readCatalogue } from '../../../workers/jobs/loadCatalogue';
import { hostForPage } from '../../workspace/host';
import { Query, useQuery } from '../../workspace/jobs';

const catalogueQuery = new Query<'all', CatalogueEntry[]>(
  (_, { signal }) => readCatalogue(hostForPage, signal),
  1,
);

/** Empty until it has been read. */
export function useCatalogue(): CatalogueEntry[] {
  return useQuery(catalogueQuery, 'all').value ?? [];
}
