import { followsTransactions, type LessonStep } from '../../../engine/lessons/lesson';
import { isOfObservation } from '../../../engine/lessons/measures';
import { isSameObservation } from '../../../engine/model/observation';
import { setEditing } from '../../panels/graph/editStore';
import { clearOverlay, setOverlay } from '../../panels/graph/overlayStore';
import { observedHops } from '../../panels/graph/useHighlights';
import { toggleAdversary, useAnalysis } from '../../workspace/analysisStore';
import { selectObservation } from '../../workspace/followAnalysis';
import { useHistory } from '../../workspace/history';
import { useScenario } from '../../workspace/scenarioStore';

const PICK_ADVERSARIES = {
  hint: 'Click a node to make it an adversary, or honest again.',
  onPick: toggleAdversary,
};
const PICK_NOTHING = { hint: '', onPick: () => undefined };

/** Puts the step's scenario on the page, with nothing to undo. Returns a function that ends it. */
export function enterStep(step: LessonStep): () => void {
  useHistory.setState({ results: [] });
  // New settings make a new analysis, and so a first box, even if the scenario is the last step's.
  useScenario.setState({ ...step.scenario, settings: { ...step.scenario.settings } }, true);
  useScenario.temporal.getState().clear();
  const { observation, panels } = step;
  // A story chooses its own observation, and ends when another is chosen.
  let isStudentsChoice = followsTransactions(step);
  return useAnalysis.subscribe(({ observations }, before) => {
    if (!observations?.length || observations === before.observations || isStudentsChoice) return;
    const wanted = observations.find(
      (other) => observation && isSameObservation(other, observation),
    );
    isStudentsChoice = panels.includes('observations');
    selectObservation(wanted ?? observations[0]);
  });
}

/** Leaves on the network only what the step is about, and no answer while that is veiled. */
export function dressNetwork(step: LessonStep, isVeiled: boolean): () => void {
  const { observation, panels, figures, controls } = step;
  const hasPosterior =
    observation !== null ||
    figures.some(isOfObservation) ||
    panels.some((panel) => ['shading', 'posterior', 'observations', 'working'].includes(panel));
  const offered = isVeiled ? [] : controls;
  const picker = offered.includes('adversaries') ? PICK_ADVERSARIES : PICK_NOTHING;
  setEditing(offered.includes('edit'));
  setOverlay({
    paths: isVeiled && observation ? observedHops(observation).paths : [],
    posterior: hasPosterior && !isVeiled ? null : [],
    picker: offered.includes('edit') ? null : picker,
  });
  return () => {
    setEditing(false);
    clearOverlay();
  };
}
