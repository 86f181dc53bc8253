import type { Contents, DocumentKind, StoredDocument } from '../../../engine/documents';
import { notify } from '../../kit/controls';
import { newWork, switchWork, useSaving } from './autosave';
import { anyWork } from './marks';

const OPENERS: { [Kind in DocumentKind]: (content: Contents[Kind]) => Promise<void> } = {
  async scenario(scenario) {
    const isUnsaved = useSaving.getState().fault !== null;
    const hadWork = anyWork.read() !== null;
    await switchWork(newWork(), scenario);
    if (isUnsaved) notify('Opened. Undo leads back to your own work.');
    else if (hadWork) notify('Opened as a separate document. Yours is under File, Recent work.');
  },
  lesson: async (lesson) => (await import('../../pages/learn/shelf')).openOwnLesson(lesson),
};

/** Shows what a file or link held, without touching the visitor's own work. */
export function openDocument<Kind extends DocumentKind>(stored: StoredDocument<Kind>) {
  return OPENERS[stored.kind](stored.content);
}
