import type { Focus } from '../../engine/scenario/focus';
import type { Network, Scenario } from '../../engine/scenario/scenario';
import type { TableSettings } from '../../engine/schemes/settings';
import { tableSources } from './tableSources';
import { createUndoable, type StepOptions } from './undo';

/** A scenario with the identity that it is autosaved under. */
export interface Work {
  id: string;
  scenario: Scenario;
}

export function newWork(scenario: Scenario): Work {
  return { id: crypto.getRandomValues(new BigUint64Array(1))[0].toString(36), scenario };
}

export interface ChangeOptions extends StepOptions {
  /** The new network is the old one, edited or read again, so the work keeps its identity. */
  isEdit?: boolean;
}

const lineages = new WeakMap<Network, symbol>();

/** Equal for a network and all that were made of it by edits. */
export function lineageOf(network: Network): symbol {
  const lineage = lineages.get(network) ?? Symbol();
  lineages.set(network, lineage);
  return lineage;
}

function descend(edited: Network, original: Network): void {
  lineages.set(edited, lineageOf(original));
  const source = tableSources.get(edited) ?? tableSources.get(original);
  if (source) tableSources.set(edited, source);
}

/** All that the user chose, with its undo. Everything else on the page is derived from it. */
export function createDocument(first: Scenario) {
  const undoable = createUndoable(newWork(first), keepingFocus);
  const { state, set } = undoable;
  const now = () => state.getState().scenario;

  /** One undoable change. */
  function change(parts: Partial<Scenario>, { isEdit, ...step }: ChangeOptions = {}): void {
    const { id, scenario: before } = state.getState();
    if (isEdit && parts.network) descend(parts.network, before.network);
    // What was added to one network means nothing on another.
    const isOther = !isEdit && parts.network !== undefined && parts.network !== before.network;
    const scenario = { ...before, ...(isOther && { additions: [] }), ...parts };
    set(!isEdit && displacesOwnData(before, scenario) ? newWork(scenario) : { id, scenario }, step);
  }

  return {
    ...undoable,
    now,
    change,
    changeSettings: (settings: Partial<TableSettings>, gesture?: string) =>
      change({ settings: { ...now().settings, ...settings } }, { gesture }),
    changeMix(settings: Partial<Scenario['mix']['settings']>, options?: ChangeOptions): void {
      const { mix } = now();
      change({ mix: { ...mix, settings: { ...mix.settings, ...settings } } }, options);
    },
    /** No step of the undo. */
    changeFocus: (focus: Partial<Focus>) =>
      state.setState({ scenario: { ...now(), focus: { ...now().focus, ...focus } } }),
  };
}

export type Document = ReturnType<typeof createDocument>;

/** Undo leaves the focus alone, so that a result can be pinned and an earlier one compared with it. */
function keepingFocus(step: Work, { scenario: { focus } }: Work): Work {
  return step.scenario.focus === focus ? step : { ...step, scenario: { ...step.scenario, focus } };
}

/** A drawn or imported network, a trace or a rule file exists nowhere else. Its work must not be saved over. */
function displacesOwnData(before: Scenario, after: Scenario): boolean {
  const { network, mix, settings } = before;
  const hasOwnNetwork = network.kind === 'custom' && network.topology.ids.length > 0;
  return (
    (hasOwnNetwork && after.network !== network) ||
    (Boolean(settings.schemeFile?.rules.length) &&
      after.settings.schemeFile !== settings.schemeFile) ||
    (mix.trace !== null && after.mix.trace !== mix.trace)
  );
}
