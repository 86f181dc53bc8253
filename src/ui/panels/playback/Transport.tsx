import { Pause, Play, RotateCcw, StepBack, StepForward } from 'lucide-react';
import { IconButton } from '../../kit/controls';
import styles from './playback.module.css';
import type { Playback } from './usePlayback';

/** Buttons are marked as disabled, not made so, which would drop the keyboard's focus. */
export function Transport({ playback }: { playback: Playback }) {
  const { step, steps, isMoving, goTo, playOrPause } = playback;
  const isAtEnd = step >= steps - 1;
  const resting =
    isAtEnd && steps > 1 ? { label: 'Replay', icon: RotateCcw } : { label: 'Play', icon: Play };
  return (
    <div className={styles.transport}>
      <IconButton
        label="Step back"
        icon={StepBack}
        aria-disabled={step === 0}
        onClick={() => goTo(step - 1)}
      />
      <IconButton
        {...(isMoving ? { label: 'Pause', icon: Pause } : resting)}
        variant="plain"
        aria-disabled={steps < 2}
        onClick={playOrPause}
      />
      <IconButton
        label="Step forward"
        icon={StepForward}
        aria-disabled={isAtEnd}
        onClick={() => goTo(step + 1)}
      />
      <progress aria-label="Story" value={steps > 0 ? step + 1 : 0} max={steps || 1} />
    </div>
  );
}
