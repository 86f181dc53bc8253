import { ChevronLeft, ChevronRight, FastForward, Pause, Play, SkipBack } from 'lucide-react';
import { formatCount } from '../../../../engine/format';
import { isolated } from '../../../../engine/isolates';
import { observedRoundsOf } from '../../../../engine/mixes/mixScenario';
import { roundCalled } from '../../../../engine/mixes/roundWords';
import { roundCount, type Trace } from '../../../../engine/mixes/trace';
import { Button, IconButton } from '../../../kit/controls';
import controls from '../../../kit/controls/controls.module.css';
import { useScenario, useWorkspace } from '../../../workspace/workspace';
import { observe } from '../mixSettings';
import { pause, play, useAutoplay, usePlayer } from './player';
import styles from './stage.module.css';

/** The last round observed, as the file calls it, and how far through the trace that is. */
function describePosition(trace: Trace, rounds: number): string {
  const place = `${formatCount(rounds)} of ${formatCount(roundCount(trace))}`;
  const label = trace.roundLabels?.[rounds - 1];
  if (label === undefined || label === String(rounds)) return `Round ${place}`;
  return `${roundCalled(isolated(label), 'Round')} (${place})`;
}

/** Steps or plays through the rounds. The attack sees only those up to the one shown. */
export function Transport({ trace }: { trace: Trace }) {
  const workspace = useWorkspace();
  const rounds = useScenario(({ mix }) => observedRoundsOf(trace, mix.settings));
  const { isPlaying, isFast } = usePlayer();
  useAutoplay(trace, rounds);
  const total = roundCount(trace);
  const goTo = (round: number) => {
    pause();
    if (round !== rounds && round >= 1 && round <= total) observe(workspace, trace, round);
  };
  const position = describePosition(trace, rounds);
  return (
    <div className={styles.transport}>
      <Button
        variant="primary"
        className={styles.play}
        icon={isPlaying ? Pause : Play}
        onClick={() => (isPlaying ? pause() : play(workspace, trace, rounds))}
      >
        {isPlaying ? 'Pause' : 'Play'}
      </Button>
      <IconButton label="First round" icon={SkipBack} onClick={() => goTo(1)} />
      <IconButton label="Previous round" icon={ChevronLeft} onClick={() => goTo(rounds - 1)} />
      <IconButton label="Next round" icon={ChevronRight} onClick={() => goTo(rounds + 1)} />
      <label className={styles.position}>
        <span>{position}</span>
        <input
          type="range"
          aria-label="Rounds observed"
          aria-valuetext={position}
          className={controls.slider}
          min={1}
          max={total}
          value={rounds}
          onChange={({ target }) => goTo(target.valueAsNumber)}
        />
      </label>
      <IconButton
        label="Play fast"
        icon={FastForward}
        aria-pressed={isFast}
        onClick={() => usePlayer.setState({ isFast: !isFast })}
      />
    </div>
  );
}
