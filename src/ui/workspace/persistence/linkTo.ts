import type { StoredDocument } from '../../../engine/documents';
import { bulkOf, isSmall } from '../../../engine/storage/bulk';
import { currentTab, showsScenario } from '../route';
import { useScenario } from '../scenarioStore';
import { keeper } from './keeper';

/** The address that opens a document at this page, or null when the document is too large for one. */
async function linkTo(stored: StoredDocument): Promise<string | null> {
  const route = location.hash.split('?')[0] || '#/explore';
  if (stored.kind === 'scenario' && !isSmall(bulkOf(stored.content))) return null;
  const link = await keeper.run('storage.writeLink', null, stored);
  return link && new URL(`${route}?s=${link}`, location.href).href;
}

/** A link to what the page shows: the scenario, the sweep, or the lesson at its step. */
export async function linkToPage(): Promise<string | null> {
  const tab = currentTab();
  if (showsScenario(tab)) return linkTo({ kind: 'scenario', content: useScenario.getState() });
  if (tab === 'experiments') return location.href;
  const lesson = (await import('../../pages/learn/shelf')).ownLessonInAddress();
  return lesson ? linkTo({ kind: 'lesson', content: lesson }) : location.href;
}

/** Such a link means nothing on another device. */
export function linksToOwnMachine(): boolean {
  return ['localhost', '127.0.0.1', '[::1]'].includes(location.hostname);
}
