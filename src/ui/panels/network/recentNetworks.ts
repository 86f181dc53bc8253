import type { LoadedNetwork } from '../../../workers/jobs/loadNetwork';

const KEPT = 4;

/** By networkKey, oldest first. Undo finds the same topology here, and so the workers' routes. */
const recent = new Map<string, LoadedNetwork>();

export function recall(key: string): LoadedNetwork | undefined {
  return recent.get(key);
}

export function remember(key: string, loaded: LoadedNetwork): void {
  recent.delete(key);
  recent.set(key, loaded);
  for (const old of [...recent.keys()].slice(0, -KEPT)) recent.delete(old);
}
