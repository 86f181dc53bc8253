import { createStore, delMany, get, keys, set } from 'idb-keyval';
import type { OwnFile } from '../../../engine/sweeps/sweepJson';
import { notify } from '../../kit/controls';

const FILES_KEPT = 50;

const files = new Map<string, OwnFile>();
const shelf = () => createStore('anonscope-sweeps-1', 'networks');

/** Stores a network or trace on this device, once, and returns the key that finds it again. */
export function keep(file: OwnFile): string {
  const [known] = [...files].find(([, other]) => other === file) ?? [];
  if (known) return known;
  const key = `file:${Date.now().toString(36)}-${files.size}/${file.name}`;
  files.set(key, file);
  shelve(key, file).catch(() =>
    notify(`${file.name} could not be stored, so after a reload it must be opened again.`),
  );
  return key;
}

async function shelve(key: string, file: OwnFile): Promise<void> {
  const store = shelf();
  await set(key, file, store);
  // Keys begin with the time, so the oldest come first.
  await delMany((await keys(store)).slice(0, -FILES_KEPT), store);
}

export async function findKept(key: string): Promise<OwnFile | undefined> {
  // Where storage is blocked nothing was kept, and the sweep says which file it lacks.
  const file = files.get(key) ?? (await get<OwnFile>(key, shelf()).catch(() => undefined));
  if (file) files.set(key, file);
  return file;
}
