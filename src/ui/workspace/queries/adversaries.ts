import { useEffect, useMemo } from 'react';
import { addedAdversaries } from '../../../engine/graph/growth';
import { notify } from '../../kit/controls';
import { useLingering } from '../jobs';
import { useScenario, useScreen, useWorkspace } from '../workspace';
import { useAnalysis } from './analysis';
import { useTopology } from './network';

/** A rule's earlier picks stay this long, so that a quick change does not make them blink. */
const EARLIER_PICKS_MS = 250;
const NOBODY: string[] = [];

function withClicks(ids: string[], isAdversary: Map<string, boolean>): string[] {
  const clicked = [...isAdversary.keys()];
  return [...new Set([...ids, ...clicked])].filter((id) => isAdversary.get(id) ?? true);
}

function useSybils(): string[] {
  const topology = useTopology();
  return useMemo(() => (topology ? addedAdversaries(topology) : NOBODY), [topology]);
}

/** The settings bring the Sybils, so a list of adversaries never names them. */
const without = (ids: string[], sybils: string[]) => ids.filter((id) => !sybils.includes(id));

/** The adversaries to show, which follow a click at once, and how to add or remove one. */
export function useAdversaries() {
  const workspace = useWorkspace();
  const choice = useScenario((scenario) => scenario.adversaries);
  const early = useScreen(({ earlyClicks }) => (earlyClicks?.rule === choice ? earlyClicks : null));
  const { value } = useAnalysis();
  const listed = Array.isArray(choice) ? choice : value?.chosen;
  const known = useLingering(listed, EARLIER_PICKS_MS) ?? NOBODY;
  const sybils = useSybils();
  const ids = useMemo(() => {
    const chosen = early ? withClicks(known, early.isAdversary) : known;
    return sybils.length > 0 ? [...new Set([...chosen, ...sybils])] : chosen;
  }, [known, early, sybils]);

  /** A rule becomes the list of the nodes that it picked, once it has picked them all. */
  const toggle = (id: string) => {
    if (sybils.includes(id)) {
      return void notify('A Sybil is always an adversary. Set their number under Spies that join.');
    }
    const { adversaries } = workspace.now();
    if (Array.isArray(adversaries) || value?.isChosen) {
      const before = Array.isArray(adversaries) ? adversaries : without(ids, sybils);
      const click = new Map([[id, !before.includes(id)]]);
      workspace.change({ adversaries: withClicks(before, click) });
    } else {
      const isAdversary = new Map(early?.isAdversary).set(id, !ids.includes(id));
      workspace.screen.setState({ earlyClicks: { rule: adversaries, isAdversary } });
    }
  };
  return { ids, toggle };
}

/** Carries out the clicks that had to wait for a rule. */
export function useEarlyClicks(): void {
  const workspace = useWorkspace();
  const early = useScreen((screen) => screen.earlyClicks);
  const { value } = useAnalysis();
  const chosen = value?.isChosen ? value.chosen : null;
  const sybils = useSybils();
  useEffect(() => {
    if (!early || !chosen) return;
    workspace.screen.setState({ earlyClicks: null });
    if (workspace.now().adversaries !== early.rule) return;
    workspace.change({ adversaries: withClicks(without(chosen, sybils), early.isAdversary) });
  }, [workspace, early, chosen, sybils]);
}
