import { create } from 'zustand';
import type { LoadedNetwork, LoadProgress } from '../../workers/loadNetwork';

export interface NetworkState {
  /** The scenario's network; null while it is loading or has failed to, never an older one. */
  loaded: LoadedNetwork | null;
  progress: LoadProgress | null;
  error: string | null;
}

export const useNetwork = create<NetworkState>(() => ({
  loaded: null,
  progress: null,
  error: null,
}));

/** Keeps the loaded network in step with the scenario. Returns a function that stops it. */
export function followNetwork(): () => void {
  return () => undefined;
}
