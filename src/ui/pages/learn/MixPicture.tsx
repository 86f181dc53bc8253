import type { LessonStep } from '../../../engine/lessons/lesson';
import { observedRoundsOf } from '../../../engine/mixes/mixScenario';
import { roundCount } from '../../../engine/mixes/trace';
import { Note } from '../../kit/controls';
import { useTrace } from '../../panels/mixes/attack';
import { observe } from '../../panels/mixes/mixSettings';
import { ContactGraph } from '../../panels/mixes/stage/ContactGraph';
import { MixStage } from '../../panels/mixes/stage/MixStage';
import { pause } from '../../panels/mixes/stage/player';
import { RoundPicture } from '../../panels/mixes/stage/RoundPicture';
import { useClicker } from '../../workspace/presenter/useClicker';
import { useWorkspace } from '../../workspace/workspace';

/** The mix with its controls, or one of its pictures without any. */
export default function MixPicture({ step: { panels, scenario } }: { step: LessonStep }) {
  const { trace } = useTrace();
  const workspace = useWorkspace();
  // Each press doubles the rounds, so that a class sees them all in a few.
  useClicker((by) => {
    if (!trace || !panels.includes('mix.player')) return false;
    const first = observedRoundsOf(trace, scenario.mix.settings);
    const rounds = observedRoundsOf(trace, workspace.now().mix.settings);
    if (by > 0 ? rounds >= roundCount(trace) : rounds <= first) return false;
    pause();
    observe(workspace, trace, by > 0 ? 2 * rounds : Math.max(first, Math.floor(rounds / 2)));
    return true;
  });
  if (panels.includes('mix.player')) return <MixStage />;
  if (panels.includes('mix.contacts')) return <ContactGraph />;
  return trace ? <RoundPicture trace={trace} /> : <Note>Simulating traffic…</Note>;
}
