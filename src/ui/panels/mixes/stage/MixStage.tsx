import { Eye } from 'lucide-react';
import { VIEW_PARAMETERS } from '../../../../engine/mixes/mixScenario';
import { Button, Note, optionsOf, Segmented } from '../../../kit/controls';
import { useWorkspace } from '../../../workspace/workspace';
import { useTrace } from '../attack';
import { useMixSetting } from '../mixSettings';
import { useTruthLabel } from '../useTruth';
import { ContactGraph } from './ContactGraph';
import { RoundPicture } from './RoundPicture';
import styles from './stage.module.css';
import { Transport } from './Transport';

const PICTURES = optionsOf(VIEW_PARAMETERS.picture.choices);

/** The picture with its controls. It fills its parent. */
export function MixStage() {
  const { changeMix } = useWorkspace();
  const { trace, job } = useTrace();
  const isSimulating = job.status === 'running';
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
      <div className={styles.picture} aria-busy={isSimulating}>
        {trace && picture === 'rounds' && <RoundPicture trace={trace} />}
        {trace && picture === 'contacts' && <ContactGraph />}
        {!trace && (
          <div className={styles.empty}>
            <Note>{isSimulating ? 'Simulating traffic…' : 'There is no trace.'}</Note>
          </div>
        )}
      </div>
      {trace && <Transport trace={trace} />}
    </div>
  );
}
