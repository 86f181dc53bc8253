import { bulkOf, isSmall } from '../../engine/storage/bulk';
import type { StoredDocument } from '../../engine/storage/documents';
import { keeper } from './keeper';

/** The address that opens a document at a route, or null when the document is too large for one. */
export async function linkTo(
  stored: StoredDocument,
  route = location.hash.split('?')[0] || '#/explore',
): Promise<string | null> {
  if (stored.kind === 'scenario' && !isSmall(bulkOf(stored.content))) return null;
  const link = await keeper.run('storage.writeLink', null, stored);
  return link && new URL(`${route}?s=${link}`, location.href).href;
}
