import { Eye } from 'lucide-react';
import { VIEW_PARAMETERS } from '../../../../engine/mixes/mixScenario';
import { Button, Note, optionsOf, Segmented } from '../../../kit/controls';
import { useAttack } from '../followAttack';
import { changeMix, useMixSetting } from '../mixSettings';
import { useTruthLabel } from '../useTruth';
import { ContactGraph } from './ContactGraph';
import { RoundPicture } from './RoundPicture';
import styles from './stage.module.css';
import { Transport } from './Transport';

const PICTURES = optionsOf(VIEW_PARAMETERS.picture.choices);

/** The picture with its controls. It fills its parent. */
export function MixStage() {
  const trace = useAttack((state) => state.trace);
  const status = useAttack((state) => state.status);
  const picture = useMixSetting('picture');
  const isRevealed = useTruthLabel() !== null;
  return (
    <div className={styles.stage}>
      <div className={styles.tools}>
        <Segmented
          label="Picture"
          value={picture}
          options={PICTURES}
          onChange={(picture) => changeMix({ picture })}
        />
        {trace?.truth && (
          <Button
            icon={Eye}
            aria-pressed={isRevealed}
            onClick={() => changeMix({ truth: isRevealed ? 'hidden' : 'revealed' })}
          >
            Reveal the truth
          </Button>
        )}
      </div>
      <div className={styles.picture} aria-busy={status === 'simulating'}>
        {trace && picture === 'rounds' && <RoundPicture trace={trace} />}
        {trace && picture === 'contacts' && <ContactGraph />}
        {!trace && (
          <div className={styles.empty}>
            <Note>{status === 'simulating' ? 'Simulating traffic…' : 'There is no trace.'}</Note>
          </div>
        )}
      </div>
      {trace && <Transport trace={trace} />}
    </div>
  );
}
