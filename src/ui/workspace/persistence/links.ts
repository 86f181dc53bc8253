import type { StoredDocument } from '../../../engine/documents';
import { bulkOf, isSmall } from '../../../engine/storage/bulk';
import { type PageTools, toolsOfPage } from '../pageTools';
import { currentRoute, type Route, urlOf } from '../route';
import { useWorkspace } from '../workspace';
import { storagePool } from './storagePool';

/** The address that opens a document at this page, or null when the document is too large for one. */
export async function linkTo(
  stored: StoredDocument,
  route: Route = currentRoute(),
): Promise<string | null> {
  if (stored.kind === 'scenario' && !isSmall(bulkOf(stored.content))) return null;
  const link = await storagePool.run('storage.writeLink', null, stored);
  return link && urlOf({ ...route, query: { s: link } });
}

/** A link to what the page shows: the scenario, the sweep, or the lesson at its step. */
export async function linkToPage(): Promise<string | null> {
  const { makeLink } = await toolsOfPage();
  return makeLink ? makeLink() : urlOf(currentRoute());
}

/** The tools of a page that shows the workspace's scenario. */
export function useScenarioTools(): PageTools {
  const workspace = useWorkspace();
  const makeLink = () => linkTo({ kind: 'scenario', content: workspace.now() });
  return { workspace, subject: 'scenario', makeLink };
}
