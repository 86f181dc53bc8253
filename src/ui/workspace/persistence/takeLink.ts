import type { StoredDocument } from '../../../engine/documents';
import { messageOf } from '../../../engine/errors';
import { notify } from '../../kit/controls';
import { keeper } from './keeper';

/** Takes the document out of an address such as #/explore?s=…, or says why it cannot be read. */
export async function takeLink(): Promise<StoredDocument | null> {
  const { hash } = location;
  const [route, query] = hash.split('?');
  const link = new URLSearchParams(query).get('s');
  if (link === null) return null;
  try {
    const stored = await keeper.run('storage.readLink', null, link);
    // Left in the address, the link would hide later changes each time the page is reloaded.
    if (location.hash === hash) history.replaceState(history.state, '', route);
    return stored;
  } catch (error) {
    notify(messageOf(error), { tone: 'error' });
    return null;
  }
}
