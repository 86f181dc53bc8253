import { keeper } from './keeper';
import { openDocument } from './openDocument';

/** Opens a file that anonscope saved. False when it is something else; throws when it is damaged. */
export async function openStoredFile(file: File): Promise<boolean> {
  const stored = await keeper.run('storage.readFile', null, file);
  if (stored) await openDocument(stored);
  return stored !== null;
}
