import { Dices } from 'lucide-react';
import {
  formatSpec,
  GENERATORS,
  type Generator,
  parseSpec,
  type Spec,
} from '../../../engine/networks/generators';
import { PARAMETERS } from '../../../engine/schemes/settings';
import { Button, ParameterField } from '../../kit/controls';
import { pickNetwork } from '../../workspace/files/pickNetwork';
import { useScenario, useWorkspace } from '../../workspace/workspace';

export function GeneratorFields({ spec: text }: { spec: string }) {
  const { changeSettings } = useWorkspace();
  const seed = useScenario((scenario) => scenario.settings.seed);
  let spec: Spec;
  try {
    spec = parseSpec(text);
  } catch {
    // A link can carry a bad spec. Loading it has failed too, and shows the message.
    return null;
  }
  const { parameters, seeded }: Generator = GENERATORS[spec.name];
  const change = (index: number, value: number) =>
    pickNetwork({
      kind: 'generated',
      spec: formatSpec({ ...spec, values: spec.values.with(index, value) }),
    });
  return (
    <>
      {Object.entries(parameters).map(([name, parameter], index) => (
        <ParameterField
          key={name}
          parameter={parameter}
          value={spec.values[index]}
          onChange={(value) => change(index, value)}
        />
      ))}
      {seeded && (
        <Button
          icon={Dices}
          title={`Moves on from seed ${seed} to the next`}
          onClick={() => changeSettings({ seed: (seed + 1) % (PARAMETERS.seed.max + 1) })}
        >
          Generate another
        </Button>
      )}
    </>
  );
}
