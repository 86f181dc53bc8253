import { bulkOf, isSmall } from '../../engine/storage/bulk';
import type { StoredDocument } from '../../engine/storage/documents';
import { useScenario } from '../state/scenarioStore';
import { isLearning } from './aside';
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

/** A link to what the page shows: the scenario, or under Learn the lesson at its step. */
export async function linkToPage(): Promise<string | null> {
  if (!isLearning()) return linkTo({ kind: 'scenario', content: useScenario.getState() });
  const lesson = (await import('../learn/shelf')).ownLessonInAddress();
  return lesson ? linkTo({ kind: 'lesson', content: lesson }) : location.href;
}
