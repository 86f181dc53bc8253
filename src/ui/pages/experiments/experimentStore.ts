import { create } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';
import { InputError, messageOf } from '../../../engine/errors';
import { packLink, unpackLink } from '../../../engine/storage/link';
import { PRESETS } from '../../../engine/sweeps/presets';
import type { Preset } from '../../../engine/sweeps/presets/preset';
import type { Sweep } from '../../../engine/sweeps/sweep';
import { sweepFromJson, sweepToJson } from '../../../engine/sweeps/sweepJson';
import { notify } from '../../kit/controls';

export interface Experiment {
  /** The preset that the sweep started from. */
  preset: Preset | null;
  sweep: Sweep;
}

export const GALLERY = '#/experiments/all';
const OWN = 'own';

/** Null shows the gallery, and undefined nothing, while the address is being read. */
export const useExperiment = create<{ experiment?: Experiment | null }>(() => ({}));

/** The address of the experiment. It outlasts a reload on another tab of the app. */
const useAddress = create(
  persist(() => ({ address: GALLERY }), {
    name: 'anonscope-experiment',
    version: 1,
    storage: createJSONStorage(() => sessionStorage),
  }),
);

const isHere = () => /^#\/experiments(\/|\?|$)/.test(location.hash);

export function addressOf(preset: Preset | null): string {
  return `#/experiments/${preset?.name ?? OWN}`;
}

/** Keeps the experiment in step with the address. Returns a function that stops it. */
export function followAddress(): () => void {
  void readAddress();
  addEventListener('hashchange', readAddress);
  return () => removeEventListener('hashchange', readAddress);
}

async function readAddress(): Promise<void> {
  if (!isHere()) return;
  const last = useAddress.getState().address;
  // The tab's own link has no name, and leads back to where the user was.
  if (/^#\/experiments\/?$/.test(location.hash)) history.replaceState(history.state, '', last);
  const address = location.hash;
  if (address === last && useExperiment.getState().experiment !== undefined) return;
  useExperiment.setState({ experiment: undefined });
  const experiment = await experimentAt(address).catch((error) => {
    notify(messageOf(error), { tone: 'error' });
    return null;
  });
  if (address !== location.hash) return readAddress();
  useAddress.setState({ address: experiment ? address : GALLERY });
  useExperiment.setState({ experiment });
}

async function experimentAt(address: string): Promise<Experiment | null> {
  const [route, query] = address.split('?');
  const name = route.split('/')[2];
  const preset = PRESETS.find((candidate) => candidate.name === name) ?? null;
  const link = new URLSearchParams(query).get('e');
  if (link !== null) return { preset, sweep: sweepFromJson(await unpackLink(link)) };
  if (preset) return { preset, sweep: preset.sweep };
  if (!name || name === OWN || route === GALLERY) return null;
  throw new InputError(`There is no experiment called "${name}". Pick one from the list.`);
}

/** Shows the experiment at once, and then writes it into the address. */
export async function showExperiment(experiment: Experiment): Promise<void> {
  const isNewPage = !useExperiment.getState().experiment;
  useExperiment.setState({ experiment });
  const { preset, sweep } = experiment;
  const link = sweep === preset?.sweep ? '' : await packLink(sweepToJson(sweep));
  if (useExperiment.getState().experiment !== experiment) return;
  if (link === null) notify('This sweep is too large for the address, so a reload will lose it.');
  const address = addressOf(preset) + (link ? `?e=${link}` : '');
  useAddress.setState({ address });
  if (isHere()) history[isNewPage ? 'pushState' : 'replaceState'](history.state, '', address);
}

export function changeSweep(sweep: Sweep): void {
  void showExperiment({ preset: useExperiment.getState().experiment?.preset ?? null, sweep });
}
