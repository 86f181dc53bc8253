import { messageOf } from '../../engine/errors';
import { notify } from '../controls';
import { keeper } from './keeper';
import { openDocument } from './openDocument';

/** Opens the document in an address such as #/explore?s=…, if there is one. */
export async function openLinkInAddress(): Promise<void> {
  const [route, query] = location.hash.split('?');
  const link = new URLSearchParams(query).get('s');
  if (link === null) return;
  try {
    await openDocument(await keeper.run('storage.readLink', null, link));
  } catch (error) {
    notify(messageOf(error), { tone: 'error' });
  }
  // Left in the address, the link would hide later changes each time the page is reloaded.
  if (location.hash === `${route}?${query}`) history.replaceState(history.state, '', route);
}
