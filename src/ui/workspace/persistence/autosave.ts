import { create } from 'zustand';
import { messageOf } from '../../../engine/errors';
import type { Scenario } from '../../../engine/scenario/scenario';
import { type Bulk, bulkOf, bulkToJson, isSmall, outlineOf } from '../../../engine/storage/bulk';
import { scenarioToJson } from '../../../engine/storage/scenarioFile';
import { useNetwork } from '../../panels/network/networkStore';
import { currentTab, showsScenario } from '../route';
import { useScenario } from '../scenarioStore';
import { ownScenario, takeWorkBack } from './aside';
import { claim, type Release } from './claim';
import { keeper } from './keeper';
import { anyWork, tabWork, unsavedWork } from './marks';

/** One autosaved document. Only the tab that has claimed it writes to it. */
export interface Work {
  id: string;
  claimed: Promise<Release | null>;
  /** The scenario that needs no saving: the stored one, or an untouched example. */
  settled: Scenario | null;
  /** Null unless it is known to be in the database. */
  storedBulk: Bulk | null;
}

interface SavingState {
  status: 'untouched' | 'saving' | 'saved';
  /** Why the last save failed. It stays until one succeeds. */
  fault: string | null;
}

export const useSaving = create<SavingState>(() => ({ status: 'untouched', fault: null }));

let work: Work;
let attempted: Scenario | null = null;
let latestBulk: Bulk = { topology: null, trace: null };
let queue: Promise<unknown> = Promise.resolve();

export function newWork(settled: Scenario | null = null): Work {
  const id = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
  return { id, claimed: claim(id), settled, storedBulk: null };
}

export function currentWorkId(): string {
  return work.id;
}

/** The same object for as long as its parts are the same, so that the worker receives it once. */
export function sharedBulkOf(scenario: Scenario): Bulk {
  const bulk = bulkOf(scenario);
  if (bulk.topology !== latestBulk.topology || bulk.trace !== latestBulk.trace) latestBulk = bulk;
  return latestBulk;
}

/** Shows the work, and saves every change from then on, for the life of the page. */
export function startAutosave(first: Work, scenario: Scenario): void {
  show(first, scenario);
  useScenario.temporal.getState().clear();
  useScenario.subscribe(() => void save());
  addEventListener('pagehide', leaveUnsaved);
  addEventListener('beforeunload', (event) => {
    if (!leaveUnsaved() || useSaving.getState().fault !== null) event.preventDefault();
  });
}

/** Saves the present work, then goes on with another. Undo still leads back to what was shown. */
export function switchWork(next: Work, scenario: Scenario): Promise<void> {
  return inTurn(async () => {
    while (needsSaving()) await saveLatest();
    takeWorkBack();
    if (!showsScenario(currentTab())) location.hash = '#/explore';
    show(next, scenario);
  });
}

export function retrySaving(): Promise<void> {
  attempted = null;
  return save();
}

function show(next: Work, scenario: Scenario): void {
  adopt(next);
  useSaving.setState({ status: next.storedBulk ? 'saved' : 'untouched', fault: null });
  useScenario.setState(scenario, true);
  void save();
}

function adopt(next: Work): void {
  void work?.claimed.then((release) => release?.());
  work = next;
  attempted = null;
  unsavedWork.write(null);
  tabWork.write(next.storedBulk ? next.id : '');
}

function inTurn(step: () => void | Promise<void>): Promise<void> {
  const done = queue.then(step);
  queue = done.catch(() => undefined);
  return done;
}

function isSettled(): boolean {
  return ownScenario() === work.settled;
}

function needsSaving(): boolean {
  return !isSettled() && ownScenario() !== attempted;
}

function save(): Promise<void> {
  if (needsSaving()) useSaving.setState({ status: 'saving' });
  return inTurn(saveLatest);
}

/** Changes that arrive during a save are all covered by the next one. */
async function saveLatest(): Promise<void> {
  if (!needsSaving()) return;
  const scenario = scenarioToSave();
  attempted = scenario;
  const bulk = sharedBulkOf(scenario);
  const isBulkStored = bulk === work.storedBulk;
  if (!isBulkStored) work.storedBulk = null;
  const target = work;
  try {
    const title = useNetwork.getState().loaded?.title;
    const input = { id: target.id, title, outline: outlineOf(scenario), isBulkStored };
    await keeper.run('storage.saveWork', bulk, input);
  } catch (error) {
    useSaving.setState({ fault: messageOf(error) });
    return;
  }
  Object.assign(target, { settled: scenario, storedBulk: bulk });
  tabWork.write(work.id);
  anyWork.write('1');
  if (isSettled()) unsavedWork.write(null);
  useSaving.setState({ status: isSettled() ? 'saved' : 'saving', fault: null });
}

/** A drawn or imported network that gives way to another stays behind as recent work. */
function scenarioToSave(): Scenario {
  const scenario = ownScenario();
  if (work.settled && replacesOwnNetwork(work.settled, scenario)) adopt(newWork());
  return scenario;
}

function replacesOwnNetwork({ network: before }: Scenario, { network: after }: Scenario): boolean {
  const isUndo = useScenario.temporal.getState().futureStates.length > 0;
  if (isUndo || before.kind !== 'custom' || before.topology.ids.length === 0) return false;
  if (after.kind !== 'custom') return true;
  const isAnother = after.name !== before.name || after.topology.ids.length === 0;
  return isAnother && after.topology !== before.topology;
}

/** Hands what is not yet saved to the reloaded page. False when that is too much to hand over. */
function leaveUnsaved(): boolean {
  unsavedWork.write(null);
  if (isSettled()) return true;
  const scenario = scenarioToSave();
  const bulk = sharedBulkOf(scenario);
  if (bulk !== work.storedBulk && !isSmall(bulk)) return false;
  const outline = scenarioToJson(outlineOf(scenario));
  const text = JSON.stringify({ outline, bulk: isSmall(bulk) ? bulkToJson(bulk) : null });
  return tabWork.write(work.id) && unsavedWork.write(text);
}
