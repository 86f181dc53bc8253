import { useEffect, useLayoutEffect } from 'react';
import { useStore } from 'zustand';
import { InputError, messageOf } from '../../../engine/errors';
import { packLink, unpackLink } from '../../../engine/storage/link';
import { PRESETS, panelsNamed } from '../../../engine/sweeps/presets';
import type { Preset } from '../../../engine/sweeps/presets/preset';
import {
  type Axis,
  axesOf,
  type Sweep,
  variableOf,
  withSoundAxes,
} from '../../../engine/sweeps/sweep';
import { sweepFromJson, sweepToJson } from '../../../engine/sweeps/sweepJson';
import { suggestValues } from '../../../engine/sweeps/values';
import { notify } from '../../kit/controls';
import { useAction } from '../../workspace/jobs';
import { tabExperiment } from '../../workspace/persistence/marks';
import {
  currentRoute,
  hrefOf,
  navigate,
  parseRoute,
  type Route,
  useRoute,
} from '../../workspace/route';
import { createUndoable, type StepOptions } from '../../workspace/undo';
import { findKept, keep } from './keptFiles';

export interface Experiment {
  /** The preset that the sweep started from. */
  preset: Preset | null;
  sweep: Sweep;
}

export const GALLERY: Route = { tab: 'experiments', path: ['all'] };
const OWN = 'own';

/** The page's document, with its undo. It is stored in the address, and `href` says in which. */
export const experiment = createUndoable<Experiment & { href: string }>(
  { preset: null, sweep: PRESETS[0].sweep, href: '' },
  (step, { href }) => ({ ...step, href }),
);

export function routeOf(preset: Preset | null, link?: string | null): Route {
  return { tab: 'experiments', path: [preset?.name ?? OWN], query: link ? { e: link } : {} };
}

/** What the address names: an experiment, 'gallery', or null while it is being read. */
export function useExperiment(): Experiment | 'gallery' | null {
  const href = hrefOf(useRoute());
  const shown = useStore(experiment.state);
  const { start, clear } = useAction();
  const isGallery = href === hrefOf(GALLERY);
  useLayoutEffect(() => {
    if (isGallery || href === experiment.state.getState().href)
      return void tabExperiment.write(href);
    void start(({ signal }) => open(parseRoute(href), signal));
    return clear;
  }, [href, isGallery, start, clear]);
  useEffect(
    () =>
      experiment.state.subscribe((now, before) => {
        if (now.href === before.href && now.sweep !== before.sweep) void writeAddress(now);
      }),
    [],
  );
  if (isGallery) return 'gallery';
  return href === shown.href ? shown : null;
}

async function open(route: Required<Route>, signal: AbortSignal): Promise<void> {
  if (route.tab !== 'experiments') return;
  // The tab's own link has no name, and leads back to where the user was.
  if (route.path.length === 0 && !route.query.e) {
    return navigate(parseRoute(tabExperiment.read() ?? hrefOf(GALLERY)), { replace: true });
  }
  try {
    const found = await experimentAt(route);
    if (signal.aborted) return;
    experiment.reset({ ...found, href: hrefOf(route) });
    tabExperiment.write(hrefOf(route));
  } catch (error) {
    if (signal.aborted) return;
    navigate(GALLERY, { replace: true });
    notify(messageOf(error), { tone: 'error' });
  }
}

async function experimentAt({ path: [name], query }: Required<Route>): Promise<Experiment> {
  const preset = panelsNamed(name).at(0) ?? null;
  if (query.e !== undefined)
    return { preset, sweep: await sweepFromJson(await unpackLink(query.e), findKept) };
  if (preset) return { preset, sweep: preset.sweep };
  throw new InputError(`There is no experiment called "${name}". Pick one from the list.`);
}

/** The address names the user's files and does not hold them, since browsers sync their history. */
export async function addressOf({ preset, sweep }: Experiment): Promise<Route | null> {
  if (sweep === preset?.sweep) return routeOf(preset);
  const link = await packLink(sweepToJson(sweep, keep));
  return link ? routeOf(preset, link) : null;
}

async function writeAddress(changed: Experiment): Promise<void> {
  const route = await addressOf(changed);
  const { sweep, href } = experiment.state.getState();
  if (sweep !== changed.sweep) return;
  if (!route) return notify('This sweep is too large for the address, so a reload will lose it.');
  const isShown = hrefOf(currentRoute()) === href;
  experiment.state.setState({ href: hrefOf(route) });
  if (isShown) navigate(route, { replace: true });
  else tabExperiment.write(hrefOf(route));
}

export async function startExperiment(sweep: Sweep): Promise<void> {
  const route = (await addressOf({ preset: null, sweep })) ?? routeOf(null);
  experiment.reset({ preset: null, sweep, href: hrefOf(route) });
  navigate(route);
}

export const currentSweep = () => experiment.state.getState().sweep;

/** One undoable change. An axis that it leaves without meaning gives way, and the user is told. */
export function changeSweep(wanted: Sweep, step?: StepOptions): void {
  const before = experiment.state.getState();
  const sweep = withSoundAxes(wanted);
  experiment.set({ ...before, sweep }, step);
  // Another measure is expected to bring its own axis, so only values of the user's are a loss.
  const isLoss = ({ name, values }: Axis) =>
    wanted.measure === before.sweep.measure ||
    JSON.stringify(values) !==
      JSON.stringify(suggestValues(variableOf(before.sweep, name), before.sweep));
  const lost = axesOf(wanted).filter((axis) => !axesOf(sweep).includes(axis) && isLoss(axis));
  if (lost.length === 0) return;
  const labels = lost.map(({ name }) => variableOf(before.sweep, name).parameter.label);
  notify(`${labels.join(' and ')} can no longer be varied.`, {
    action: {
      label: 'Restore',
      onSelect: () => experiment.set({ ...experiment.state.getState(), sweep: before.sweep }),
    },
  });
}
