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

const currentPath = () => location.hash.split('?')[0];

export function useRoute(): Route {
  return routeOf(useSyncExternalStore(subscribe, currentPath));
}

export function currentTab(): Route['tab'] {
  return routeOf(currentPath()).tab;
}

/** Whether the tab shows the visitor's own scenario, rather than a sweep or a lesson. */
export function showsScenario(tab: Route['tab']): boolean {
  return tab === 'explore' || tab === 'mixes';
}

function routeOf(path: string): Route {
  const [, tab = '', name] = path.split('/');
  return Object.hasOwn(TABS, tab)
    ? { tab: tab as Route['tab'], name: name || null }
    : { tab: 'explore', name: null };
}
