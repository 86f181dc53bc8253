import { Dices, X } from 'lucide-react';
import { type KeyboardEvent, useEffect, useRef } from 'react';
import { soughtRole } from '../../../engine/analysis/settingsInUse';
import { Button, IconButton, optionsOf, Segmented } from '../../kit/controls';
import { useClicker } from '../../workspace/presenter/useClicker';
import { useNodeName } from '../../workspace/queries/nodeNames';
import { currentRoute } from '../../workspace/route';
import { useScenario } from '../../workspace/workspace';
import { NodeSearch } from '../setup/NodeSearch';
import { Itinerary } from './Itinerary';
import { Narration } from './Narration';
import styles from './playback.module.css';
import { Transport } from './Transport';
import { type Start, usePlayback } from './usePlayback';
import { useStoryOverlay } from './useStoryOverlay';
import { useStorySelection } from './useStorySelection';

interface PlayerProps {
  label: string;
  start?: Start;
  drawsAtOnce: boolean;
  takesFocus: boolean;
  onClose(): void;
  /** The user has turned to another observation, and the focus stays there. */
  onLeave(): void;
}

const VIEWPOINTS = optionsOf({ happened: 'What happened', seen: 'What the adversary sees' });

const DRAW_LABELS = { watch: 'Draw at random', pair: 'Pay again', guess: 'Next round' };

export default function Player(props: PlayerProps) {
  const { label, start, drawsAtOnce, takesFocus, onClose, onLeave } = props;
  const playback = usePlayback(start, drawsAtOnce);
  const { mode, isSecret, score, step, ends, story } = playback;
  const nameOf = useNodeName();
  const role = useScenario(({ settings }) => soughtRole(settings));
  const guessHint = isSecret
    ? `Click the node that you take for the ${role}.`
    : 'Click any node for its posterior.';
  const nextEnd = ends.sender !== null && ends.recipient === null ? 'recipient' : 'sender';
  const clickHint = `Click a node to make it the ${mode === 'pair' ? nextEnd : role}.`;
  useStoryOverlay(playback, mode === 'guess' ? guessHint : clickHint);

  useStorySelection(playback, onLeave);

  useClicker((by) => {
    if (step + by >= 0 && step + by < playback.steps) playback.goTo(step + by);
    // Past the end a lesson moves on, and a secret waits for its guess.
    else if (by > 0 && !isSecret && currentRoute().tab !== 'learn') playback.drawAtRandom();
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
    else if (wanted !== undefined && !isField && !event.altKey) playback.goTo(wanted);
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
          options={optionsOf({
            watch: 'Watch',
            pair: 'From … to',
            guess: `Guess the ${role}`,
          }).filter(({ value }) => value !== 'pair' || playback.offersPair)}
          onChange={playback.switchMode}
        />
        <div className={styles.search}>
          {mode === 'pair' ? (
            (['sender', 'recipient'] as const).map((end) => (
              <NodeSearch
                key={end}
                label={`Find the ${end}`}
                placeholder={
                  ends[end] === null
                    ? undefined
                    : `${end === 'sender' ? 'From' : 'To'} ${nameOf(ends[end])}`
                }
                marked={[]}
                onChoose={(id) => playback.pay({ ...ends, [end]: id })}
              />
            ))
          ) : (
            <NodeSearch
              label={mode === 'watch' ? `Find a ${role}` : 'Guess by name'}
              marked={[]}
              onChoose={playback.choose}
            />
          )}
        </div>
        <IconButton label="Stop following" icon={X} onClick={onClose} />
      </div>
      <Narration playback={playback} role={role} />
      {story?.itinerary && <Itinerary stops={story.itinerary} role={role} />}
      <div className={styles.controls}>
        <Transport playback={playback} />
        <fieldset className={styles.viewpoint} disabled={isSecret}>
          <Segmented
            label="Point of view"
            value={playback.viewpoint}
            options={VIEWPOINTS}
            onChange={playback.setViewpoint}
          />
        </fieldset>
        <div className={styles.drawing}>
          <Button
            ref={drawButton}
            icon={Dices}
            variant={playback.story && !playback.isOver ? 'plain' : 'primary'}
            onClick={playback.drawAtRandom}
          >
            {DRAW_LABELS[mode]}
          </Button>
          {mode === 'watch' && (
            <label>
              <input
                type="checkbox"
                checked={playback.onlySeen}
                onChange={(event) => playback.setOnlySeen(event.target.checked)}
              />
              Only intercepted ones
            </label>
          )}
          {mode === 'guess' && (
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
