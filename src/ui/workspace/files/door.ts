import { refuseOversized } from '../../../engine/files/limits';
import { dismissErrors, notify } from '../../kit/controls';
import { Action, type RunControl } from '../jobs';
import type { FileTaker } from '../pageTools';
import { openDocument } from '../persistence/ownWork';
import { storagePool } from '../persistence/storagePool';

/** Whatever is on its way in. The document changes only once that has arrived whole. */
export const opening = new Action();

/** Runs the work in place of any opening under way. True when it succeeds. */
export function open(work: (control: RunControl<void>) => Promise<void>): Promise<boolean> {
  dismissErrors();
  return opening.start(work);
}

/** The one way in for files. What anonscope saved opens as what it is; `take` gets the rest. */
export async function admit(files: File[], take: FileTaker, control: RunControl<void>) {
  let byteCount = 0;
  for (const { size, name } of files) {
    byteCount += size;
    refuseOversized(byteCount, name);
  }
  control.onProgress({ doing: `Opening ${files[0].name}`, done: 0 });
  if (await holdHandIns(files)) {
    return (await import('../persistence/handIns')).takeHandIns(files, control);
  }
  const stored = files.length === 1 && (await storagePool.run('storage.readFile', null, files[0]));
  control.signal.throwIfAborted();
  if (!stored) return take(files, control);
  await openDocument(stored);
  if (stored.kind !== 'scheme') return;
  const [repeat] = await storagePool.run('storage.findRepeatedKeys', null, files[0]);
  if (repeat) notify(repeat, { tone: 'error' });
}

export function openFiles(files: File[], take: FileTaker): Promise<boolean> {
  return open((control) => admit(files, take, control));
}

const HAND_IN = /"anonscope"\s*:\s*"hand-in"|#\/learn\/marks\?s=/;
const HAND_IN_SEARCH_BYTES = 4096;

/** Homework comes many files at a time, and some may be damaged, so one that looks right decides. */
async function holdHandIns(files: File[]): Promise<boolean> {
  const starts = files.map((file) => file.slice(0, HAND_IN_SEARCH_BYTES).text());
  const read = await Promise.allSettled(starts);
  return read.some(
    (start) =>
      start.status === 'fulfilled' && HAND_IN.test(start.value.replace(/=?\r?\n[>\s]*/g, '')),
  );
}
