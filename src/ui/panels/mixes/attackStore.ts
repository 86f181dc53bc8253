import { create } from 'zustand';
import type { BoxStatistics } from '../../../engine/analysis/distribution';
import type { Disclosure } from '../../../engine/mixes/disclosure';
import type { Trace } from '../../../engine/mixes/trace';

export interface Shown {
  trace: Trace;
  result: Disclosure;
  isProvisional: boolean;
  /** What was attacked and how, for exported figures. */
  provenance: string;
}

/** The attack as it stood after so many rounds. */
export interface Checkpoint extends Pick<Disclosure, 'observedRounds' | 'predicted' | 'actual'> {
  entropy: BoxStatistics | null;
}

export interface AttackState {
  /** 'retracing' has the final result, and is working out the earlier checkpoints. */
  status: 'simulating' | 'attacking' | 'retracing' | 'done' | 'cancelled' | 'failed';
  /** While simulating, the one before. */
  trace: Trace | null;
  /** While `isStale`, the result before, so that the page keeps its shape. It must be faded. */
  shown: Shown | null;
  isStale: boolean;
  /** Of the current trace and attack, by rounds observed. */
  checkpoints: Map<number, Checkpoint>;
  /** Null for a run's first moments, so that a quick one never flashes a progress bar. */
  progress: { doing: string; done: number } | null;
  error: string | null;
}

export const NO_ATTACK: AttackState = {
  status: 'simulating',
  trace: null,
  shown: null,
  isStale: true,
  checkpoints: new Map(),
  progress: null,
  error: null,
};

export const attackStore = create<AttackState>(() => NO_ATTACK);

const MOST_CHECKPOINTS = 7;

/** Powers of two, and then the whole trace. */
export function checkpointRounds(rounds: number): number[] {
  const powers: number[] = [];
  for (let power = 1; power * 1.25 <= rounds; power *= 2) powers.push(power);
  return [...powers, rounds].slice(-MOST_CHECKPOINTS);
}
