import {
  type MixScenario,
  type MixSettings,
  observedRoundsOf,
} from '../../../engine/mixes/mixScenario';
import { findReceiver, roundCount, type Trace } from '../../../engine/mixes/trace';
import { useScenario, type Workspace } from '../../workspace/workspace';

export function useMixSetting<Name extends keyof MixSettings>(name: Name): MixSettings[Name] {
  return useScenario(({ mix }) => mix.settings[name]);
}

/** Null goes back to the simulation. Choices that belong to one trace start afresh. */
export function changeTrace(
  { now, change }: Workspace,
  trace: MixScenario['trace'],
  traffic: Partial<MixSettings> = {},
): void {
  const afresh = { target: '', observedRounds: 'all', message: 'auto' } as const;
  change({ mix: { settings: { ...now().mix.settings, ...traffic, ...afresh }, trace } });
}

export function observe({ changeMix }: Workspace, trace: Trace, rounds: number, pauseMs?: number) {
  const observedRounds = rounds >= roundCount(trace) ? 'all' : Math.max(1, rounds);
  changeMix({ observedRounds, message: 'auto' }, { gesture: 'observedRounds', pauseMs });
}

/** The Red receiver, or -1. A name that this trace lacks counts as no choice. */
export function redOf(trace: Trace, { target, attack }: MixSettings): number {
  const chosen = findReceiver(trace, target);
  return chosen < 0 && attack === 'red-blue' ? suggestedReceiverOf(trace) : chosen;
}

export function suggestedReceiverOf({ receiverIds, suggestedTarget }: Trace): number {
  return suggestedTarget === null ? 0 : receiverIds.indexOf(suggestedTarget);
}

/** Makes a receiver Red, or plain again. */
export function toggleRed({ now, changeMix }: Workspace, id: string): void {
  const { target } = now().mix.settings;
  changeMix({ target: target === id ? '' : id, message: 'auto' });
}

/** The chosen output of the last round observed: by default a Red one, or else the first. */
export function selectedOutputOf(trace: Trace, settings: MixSettings): number | null {
  const rounds = observedRoundsOf(trace, settings);
  const [first, end] = [trace.outputStart[rounds - 1], trace.outputStart[rounds]];
  if (first === end) return null;
  if (settings.message !== 'auto') return Math.min(end, first + settings.message) - 1;
  return first + Math.max(0, trace.receiver.subarray(first, end).indexOf(redOf(trace, settings)));
}
