import { Dices, X } from 'lucide-react';
import { type KeyboardEvent, useEffect, useRef } from 'react';
import { soughtRole } from '../../../engine/analysis/settingsInUse';
import { useClicker } from '../../app/presenter/useClicker';
import { Button, IconButton, optionsOf, Segmented } from '../../kit/controls';
import { currentTab } from '../../workspace/route';
import { useScenario } from '../../workspace/scenarioStore';
import { NodeSearch } from '../setup/NodeSearch';
import styles from './follow.module.css';
import { Narration } from './Narration';
import { Transport } from './Transport';
import { type Start, useFollowing } from './useFollowing';
import { useStoryOverlay } from './useStoryOverlay';
import { useStorySelection } from './useStorySelection';

interface PlayerProps {
  label: string;
  start?: Start;
  takesFocus: boolean;
  onClose(): void;
  /** The user has turned to another observation, and the focus stays there. */
  onLeave(): void;
}

const VIEWPOINTS = optionsOf({ happened: 'What happened', seen: 'What the adversary sees' });

export default function Player({ label, start, takesFocus, onClose, onLeave }: PlayerProps) {
  const following = useFollowing(start);
  const { mode, isSecret, score, step } = following;
  const role = useScenario(({ settings }) => soughtRole(settings));
  const guessHint = isSecret
    ? `Click the node that you take for the ${role}.`
    : 'Click any node for its posterior.';
  useStoryOverlay(following, mode === 'watch' ? `Click a node to make it the ${role}.` : guessHint);

  useStorySelection(following, onLeave);

  useClicker((by) => {
    if (step + by >= 0 && step + by < following.steps) following.goTo(step + by);
    // Past the end a lesson moves on, and a secret waits for its guess.
    else if (by > 0 && !isSecret && currentTab() !== 'learn') following.drawAtRandom();
    else return false;
    return true;
  });

  const drawButton = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (takesFocus) drawButton.current?.focus();
  }, [takesFocus]);

  const onKeyDown = (event: KeyboardEvent) => {
    const { key, target } = event;
    const isField = target instanceof HTMLInputElement && target.type !== 'checkbox';
    const wanted = { ArrowLeft: step - 1, ArrowRight: step + 1, Home: 0, End: Infinity }[key];
    if (key === 'Escape' && !(isField && target.type === 'search' && target.value)) onClose();
    else if (wanted !== undefined && !isField && !event.altKey) following.goTo(wanted);
    else return;
    event.preventDefault();
    event.stopPropagation();
  };

  return (
    <section aria-label={label} data-docked className={styles.player} onKeyDown={onKeyDown}>
      <div className={styles.choices}>
        <Segmented
          label="Activity"
          value={mode}
          options={optionsOf({ watch: 'Watch', guess: `Guess the ${role}` })}
          onChange={following.switchMode}
        />
        <div className={styles.search}>
          <NodeSearch
            label={mode === 'watch' ? `Find a ${role}` : 'Guess by name'}
            marked={[]}
            onChoose={following.choose}
          />
        </div>
        <IconButton label="Stop following" icon={X} onClick={onClose} />
      </div>
      <Narration following={following} role={role} />
      <div className={styles.controls}>
        <Transport following={following} />
        <fieldset className={styles.viewpoint} disabled={isSecret}>
          <Segmented
            label="Point of view"
            value={following.viewpoint}
            options={VIEWPOINTS}
            onChange={following.setViewpoint}
          />
        </fieldset>
        <div className={styles.drawing}>
          <Button
            ref={drawButton}
            icon={Dices}
            variant={following.story && !following.isOver ? 'plain' : 'primary'}
            onClick={following.drawAtRandom}
          >
            {mode === 'watch' ? 'Draw at random' : 'Next round'}
          </Button>
          {mode === 'watch' ? (
            <label>
              <input
                type="checkbox"
                checked={following.onlySeen}
                onChange={(event) => following.setOnlySeen(event.target.checked)}
              />
              Only intercepted ones
            </label>
          ) : (
            <output aria-label="Score">
              You <b>{score.right}</b>/{score.rounds} · Best guess <b>{score.bestRight}</b>/
              {score.rounds}
            </output>
          )}
        </div>
      </div>
    </section>
  );
}
