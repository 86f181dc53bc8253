import { X } from 'lucide-react';
import { idleAdditions } from '../../../engine/scenario/additions';
import { additionInWords, whyIdle } from '../../../report/results/additions';
import { IconButton } from '../../kit/controls';
import { useNetwork } from '../../workspace/queries/network';
import { useNodeName } from '../../workspace/queries/nodeNames';
import { useScenario, useWorkspace } from '../../workspace/workspace';
import styles from './network.module.css';

/** What the scenario adds to its network, for as long as any figure includes it. */
export function Additions() {
  const { change } = useWorkspace();
  const { additions, settings } = useScenario();
  const { loaded } = useNetwork();
  const nameOf = useNodeName();
  if (!loaded || additions.length === 0) return null;
  const idle = idleAdditions(loaded.topology, additions, settings);
  return (
    <ul aria-label="Added to the network" className={styles.report}>
      {additions.map((addition) => {
        const what = additionInWords(addition, nameOf);
        return (
          <li key={JSON.stringify(addition)} className={styles.addition}>
            Added: a {what}
            {idle.includes(addition) && `, left out as ${whyIdle(addition, settings)}`}
            <IconButton
              label={`Remove the ${what}`}
              icon={X}
              onClick={() => change({ additions: additions.filter((one) => one !== addition) })}
            />
          </li>
        );
      })}
    </ul>
  );
}
