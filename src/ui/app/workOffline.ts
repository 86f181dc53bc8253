import { create } from 'zustand';
import { useAnalysis } from '../workspace/analysisStore';

/** A downloaded update waits until no tab uses the present version, so it breaks no open page. */
export const useUpdate = create(() => ({ isWaiting: false }));

/** For a visit that never gets a result, as when its network cannot be loaded. */
const LATEST_START_MS = 30_000;

/** Stores the whole app for offline use, once that cannot slow the first result. */
export function workOfflineLater(): void {
  if (!import.meta.env.PROD || !('serviceWorker' in navigator)) return;
  const start = () => {
    stopWaiting();
    clearTimeout(timer);
    // Where service workers are refused, the app still works online.
    register().catch((error) => console.info('anonscope will not work offline here.', error));
  };
  const timer = setTimeout(start, LATEST_START_MS);
  const stopWaiting = useAnalysis.subscribe(({ status }) => status === 'exact' && start());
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
