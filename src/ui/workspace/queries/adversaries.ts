import { useEffect, useMemo } from 'react';
import { useLingering } from '../jobs';
import { useScenario, useScreen, useWorkspace } from '../workspace';
import { useAnalysis } from './analysis';

/** A rule's earlier picks stay this long, so that a quick change does not make them blink. */
const EARLIER_PICKS_MS = 250;
const NOBODY: string[] = [];

function withClicks(ids: string[], isAdversary: Map<string, boolean>): string[] {
  const clicked = [...isAdversary.keys()];
  return [...new Set([...ids, ...clicked])].filter((id) => isAdversary.get(id) ?? true);
}

/** The adversaries to show, which follow a click at once, and how to add or remove one. */
export function useAdversaries() {
  const workspace = useWorkspace();
  const choice = useScenario((scenario) => scenario.adversaries);
  const early = useScreen(({ earlyClicks }) => (earlyClicks?.rule === choice ? earlyClicks : null));
  const { value } = useAnalysis();
  const listed = Array.isArray(choice) ? choice : value?.chosen;
  const known = useLingering(listed, EARLIER_PICKS_MS) ?? NOBODY;
  const ids = useMemo(() => (early ? withClicks(known, early.isAdversary) : known), [known, early]);

  /** A rule becomes the list of the nodes that it picked, once it has picked them all. */
  const toggle = (id: string) => {
    const { adversaries } = workspace.now();
    if (Array.isArray(adversaries) || value?.isChosen) {
      const before = Array.isArray(adversaries) ? adversaries : ids;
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
  useEffect(() => {
    if (!early || !chosen) return;
    workspace.screen.setState({ earlyClicks: null });
    if (workspace.now().adversaries !== early.rule) return;
    workspace.change({ adversaries: withClicks(chosen, early.isAdversary) });
  }, [workspace, early, chosen]);
}
