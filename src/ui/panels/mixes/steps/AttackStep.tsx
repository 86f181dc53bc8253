import { quoted } from '../../../../engine/files/text';
import { ATTACK_PARAMETERS, type MixSettings } from '../../../../engine/mixes/mixScenario';
import { findReceiver } from '../../../../engine/mixes/trace';
import { Note, optionsOf, ParameterField, Select, Step } from '../../../kit/controls';
import { useScenario, useWorkspace } from '../../../workspace/workspace';
import { useTrace } from '../attack';
import { redOf, useMixSetting } from '../mixSettings';
import { FoldedFields } from './MixField';

const SUMMARIES: Record<MixSettings['attack'], string> = {
  'red-blue': 'Asks who writes to one Red receiver. All the others count as Blue.',
  'black-box': 'Infers every link and everyone’s contacts together, with probabilities.',
  sda: 'A baseline: it subtracts background traffic from each sender’s rounds.',
  nsda: 'A baseline: SDA, scaled so that each message is sent once.',
  pmda: 'A baseline: the likeliest whole matching under SDA’s scores.',
  lsda: 'A baseline: it fits everyone’s contacts by least squares.',
};

export function AttackStep() {
  const { changeMix } = useWorkspace();
  const attack = useMixSetting('attack');
  return (
    <Step number={2} title="Attack">
      <Select
        label="Attack"
        value={attack}
        options={optionsOf(ATTACK_PARAMETERS.attack.choices)}
        onChange={(attack) => changeMix({ attack })}
      />
      <Note>{SUMMARIES[attack]}</Note>
      <RedField />
      <FoldedFields summary="More about the attack" names={['prior', 'samples', 'seed']} />
    </Step>
  );
}

function RedField() {
  const { changeMix } = useWorkspace();
  const { trace } = useTrace();
  const target = useMixSetting('target');
  const red = useScenario(({ mix }) => trace?.receiverIds[redOf(trace, mix.settings)] ?? '');
  return (
    <>
      <ParameterField
        parameter={ATTACK_PARAMETERS.target}
        value={target || red}
        onChange={(target) => changeMix({ target, message: 'auto' })}
      />
      {trace && target !== '' && findReceiver(trace, target) < 0 && (
        <Note tone="warning">
          No message goes to {quoted(target)}, so{' '}
          {red ? `${red} is Red instead` : 'no receiver is Red'}.
        </Note>
      )}
    </>
  );
}
