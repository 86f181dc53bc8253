import { messageOf } from '../../engine/errors';
import { notify } from '../kit/controls';

/** An action for a button or menu, whose failure is shown to the user. */
export function reporting(action: () => Promise<unknown>): () => void {
  return () => void action().catch((error) => notify(messageOf(error), { tone: 'error' }));
}
