import { useSyncExternalStore } from 'react';

export const TABS = {
  explore: 'Explore',
  experiments: 'Experiments',
  mixes: 'Mixes',
  learn: 'Learn',
} as const;

export interface Route {
  tab: keyof typeof TABS;
  /** What follows the tab, such as the NAME of #/learn/NAME. */
  name: string | null;
}

function subscribe(listener: () => void): () => void {
  addEventListener('hashchange', listener);
  return () => removeEventListener('hashchange', listener);
}

export function useRoute(): Route {
  const path = useSyncExternalStore(subscribe, () => location.hash.split('?')[0]);
  const [, tab = '', name] = path.split('/');
  return Object.hasOwn(TABS, tab)
    ? { tab: tab as Route['tab'], name: name || null }
    : { tab: 'explore', name: null };
}
