import { useEffect, useState } from 'react';
import { create } from 'zustand';
import { useAnalysis } from '../workspace/queries/analysis';

/** A downloaded update waits until no tab uses the present version, so it breaks no open page. */
export const useUpdate = create(() => ({ isWaiting: false }));

/** For a visit that never gets a result, as when its network cannot be loaded. */
const LATEST_START_MS = 30_000;

/** Stores the whole app for offline use, once that cannot slow the first result. */
export function useOffline(): void {
  const isDone = useAnalysis().status === 'done';
  const [isDue, setDue] = useState(false);
  if (isDone && !isDue) setDue(true);
  useEffect(() => {
    if (!import.meta.env.PROD || !('serviceWorker' in navigator)) return;
    // Where service workers are refused, the app still works online.
    const start = () =>
      register().catch((error) => console.info('anonscope will not work offline here.', error));
    const timer = setTimeout(start, isDue ? 0 : LATEST_START_MS);
    return () => clearTimeout(timer);
  }, [isDue]);
}

async function register(): Promise<void> {
  const registration = await navigator.serviceWorker.register('./sw.js');
  const check = () =>
    useUpdate.setState({ isWaiting: Boolean(registration.waiting && registration.active) });
  const watch = () => registration.installing?.addEventListener('statechange', check);
  registration.addEventListener('updatefound', watch);
  watch();
  check();
}
