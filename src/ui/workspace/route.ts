import { useMemo, useSyncExternalStore } from 'react';

export const TABS = {
  explore: 'Explore',
  experiments: 'Experiments',
  mixes: 'Mixes',
  learn: 'Learn',
} as const;
export type Tab = keyof typeof TABS;

/** An address such as #/learn/bayes/2?s=…. All of it is in the fragment, which no host is sent. */
export interface Route {
  tab: Tab;
  /** What follows the tab, such as ['bayes', '2']. */
  path?: string[];
  query?: Record<string, string>;
}

export function parseRoute(hash: string): Required<Route> {
  const [place, search] = hash.split('?');
  const [, tab = '', ...path] = place.split('/');
  const query = Object.fromEntries(new URLSearchParams(search));
  return Object.hasOwn(TABS, tab)
    ? { tab: tab as Tab, path: path.filter(Boolean), query }
    : { tab: 'explore', path: [], query };
}

export function hrefOf({ tab, path = [], query = {} }: Route): string {
  const search = String(new URLSearchParams(query));
  return ['#', tab, ...path].join('/') + (search && `?${search}`);
}

/** The whole address, for sharing. */
export function urlOf(route: Route): string {
  return new URL(hrefOf(route), location.href).href;
}

/** A link to such a page means nothing on another device. */
export function isServedLocally(): boolean {
  return ['localhost', '127.0.0.1', '[::1]'].includes(location.hostname);
}

export function currentRoute(): Required<Route> {
  return parseRoute(location.hash);
}

/** With `replace`, the browser's Back button skips the address that is left. */
export function navigate(route: Route, { replace = false } = {}): void {
  if (hrefOf(route) === location.hash) return;
  history[replace ? 'replaceState' : 'pushState'](null, '', hrefOf(route));
  dispatchEvent(new Event('hashchange'));
}

/** Returns a function that stops it. */
export function onRouteChange(listener: () => void): () => void {
  addEventListener('hashchange', listener);
  return () => removeEventListener('hashchange', listener);
}

export function useRoute(): Required<Route> {
  const hash = useSyncExternalStore(onRouteChange, () => location.hash);
  return useMemo(() => parseRoute(hash), [hash]);
}

/** Whether the tab shows the user's own scenario, rather than a sweep or a lesson. */
export function showsScenario(tab: Tab): boolean {
  return tab === 'explore' || tab === 'mixes';
}
