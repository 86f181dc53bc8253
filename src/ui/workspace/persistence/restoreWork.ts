import { messageOf } from '../../../engine/errors';
import { FIRST_SCENARIO } from '../../../engine/scenario/scenario';
import { workOfflineLater } from '../../app/workOffline';
import { notify } from '../../kit/controls';
import { newWork, startAutosave } from './autosave';
import { keeper } from './keeper';
import { loadWork } from './loadWork';
import { anyWork, tabWork, unsavedWork } from './marks';
import { openDocument } from './openDocument';
import { takeLink } from './takeLink';

/** A reloaded page may start a moment before its former self has let go of the work. */
const RELOAD_WAIT_MS = 500;

/** Puts the linked or autosaved scenario in the store, before the first render. */
export async function restoreWork(): Promise<void> {
  const linked = await takeLink();
  // A linked scenario is shown in place of the work, which is then read only to finish saving it.
  const isReplaced = linked?.kind === 'scenario' && unsavedWork.read() === null;
  const own = isReplaced ? null : await findOwnWork();
  startAutosave(own?.work ?? newWork(FIRST_SCENARIO), own?.scenario ?? FIRST_SCENARIO);
  if (linked) await openDocument(linked);
  addEventListener('hashchange', async () => {
    const stored = await takeLink();
    if (stored) await openDocument(stored);
  });
  workOfflineLater();
}

async function findOwnWork() {
  try {
    const id = tabWork.read();
    if (id) return await loadWork(id, unsavedWork.read(), RELOAD_WAIT_MS);
    if (id === '' || !anyWork.read()) return null;
    const [latest] = await keeper.run('storage.listWork', null, null);
    return latest ? await loadWork(latest.id) : null;
  } catch (error) {
    notify(`Your saved work could not be opened, and was left as it is. ${messageOf(error)}`, {
      tone: 'error',
    });
    return null;
  }
}
