import type { StoredDocument } from '../../../engine/documents';
import { messageOf } from '../../../engine/errors';
import type { RuleFile } from '../../../engine/rules/ruleFile';
import { FIRST_SCENARIO } from '../../../engine/scenario/scenario';
import { withSchemeFile } from '../../../engine/schemes/registry';
import { notify } from '../../kit/controls';
import { newWork } from '../document';
import { currentRoute, navigate, onRouteChange, showsScenario } from '../route';
import { createWorkspace } from '../workspace';
import { Autosave, type Opened, untouched } from './autosave';
import { anyWork, tabLink, tabWork, unsavedWork } from './marks';
import { storagePool } from './storagePool';

/** A reloaded page may start a moment before its former self has let go of the work. */
const RELOAD_WAIT_MS = 500;

/** The user's own work: what Explore and Mixes show, and all that is autosaved. */
export const ownWorkspace = createWorkspace(FIRST_SCENARIO);
export const autosave = new Autosave(ownWorkspace);

/** Opens the linked or autosaved work before the first render, and keeps it from then on. */
export async function restoreWork(): Promise<void> {
  const linked = await takeLink();
  // A linked scenario is shown in place of the work, which is then read only to finish saving it.
  const isReplaced = linked?.stored.kind === 'scenario' && unsavedWork.read() === null;
  autosave.start((isReplaced ? null : await findOwnWork()) ?? untouched(FIRST_SCENARIO));
  addEventListener('pagehide', () => autosave.leaveUnsaved());
  addEventListener('beforeunload', (event) => {
    if (!autosave.leaveUnsaved() || autosave.state.getState().fault) event.preventDefault();
  });
  if (linked) await openDocument(linked.stored, linked.link);
  onRouteChange(async () => {
    const later = await takeLink();
    if (later) await openDocument(later.stored, later.link);
  });
}

export async function showWork(work: Opened): Promise<void> {
  await autosave.open(work);
  if (!showsScenario(currentRoute().tab)) navigate({ tab: 'explore' });
}

/** Shows what a file or link held, without touching the user's own work. */
export async function openDocument(stored: StoredDocument, link?: string): Promise<void> {
  if (stored.kind === 'lesson')
    return (await import('./lessonShelf')).openOwnLesson(stored.content);
  if (stored.kind === 'scheme') return adoptRules(stored.content);
  if (stored.kind === 'hand-in')
    return (await import('./handIns')).addHandIns([{ file: 'A link', handIn: stored.content }]);
  const hadWork = anyWork.read() !== null;
  await showWork(link ? untouched(stored.content, { link }) : newWork(stored.content));
  if (autosave.state.getState().fault) {
    notify('Opened. Undo leads back to your own work.');
  } else if (hadWork) notify('Opened as a separate document. Yours is under File, Recent work.');
}

/** A rule file holds no network, so it becomes the scheme of the work that is open. */
function adoptRules(file: RuleFile): void {
  ownWorkspace.change({ settings: withSchemeFile(ownWorkspace.now().settings, file) });
  if (currentRoute().tab !== 'explore') navigate({ tab: 'explore' });
  notify(`The scheme is now ${file.name}.`);
}

async function findOwnWork(): Promise<Opened | null> {
  try {
    const id = tabWork.read();
    if (id) return await autosave.load(id, unsavedWork.read(), RELOAD_WAIT_MS);
    const link = tabLink.read();
    const linked = link && (await storagePool.run('storage.readLink', null, link));
    if (linked && linked.kind === 'scenario') return untouched(linked.content, { link });
    if (id === '' || !anyWork.read()) return null;
    const [latest] = await storagePool.run('storage.listWork', null, null);
    return latest ? await autosave.load(latest.id) : null;
  } catch (error) {
    notify(`Your saved work could not be opened, and was left as it is. ${messageOf(error)}`, {
      tone: 'error',
    });
    return null;
  }
}

/** Takes the document out of an address such as #/explore?s=…, or says why it cannot be read. */
async function takeLink(): Promise<{ link: string; stored: StoredDocument } | null> {
  const { s: link } = currentRoute().query;
  if (link === undefined) return null;
  try {
    const stored = await storagePool.run('storage.readLink', null, link);
    // Left in the address, the link would hide later changes each time the page is reloaded.
    const { query, ...place } = currentRoute();
    if (query.s === link) navigate(place, { replace: true });
    return { link, stored };
  } catch (error) {
    notify(messageOf(error), { tone: 'error' });
    return null;
  }
}
