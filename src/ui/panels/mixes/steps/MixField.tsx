import { MIX_PARAMETERS, type MixSettings } from '../../../../engine/mixes/mixScenario';
import { Badge, Disclosure, ParameterField } from '../../../kit/controls';
import { useScenario, useWorkspace } from '../../../workspace/workspace';
import { useMixSetting } from '../mixSettings';

/** The field for one setting of the mix. */
export function MixField({ name }: { name: keyof MixSettings }) {
  const { changeMix } = useWorkspace();
  const parameter = MIX_PARAMETERS[name];
  const gesture = parameter.kind === 'number' ? name : '';
  return (
    <ParameterField
      parameter={parameter}
      value={useMixSetting(name)}
      onChange={(next) => changeMix({ [name]: next }, { gesture })}
    />
  );
}

export function FoldedFields({
  summary,
  names,
}: {
  summary: string;
  names: (keyof MixSettings)[];
}) {
  const changed = useScenario(
    ({ mix }) => names.filter((name) => mix.settings[name] !== MIX_PARAMETERS[name].default).length,
  );
  return (
    <Disclosure
      summary={
        <>
          {summary} {changed > 0 && <Badge tone="accent">{changed} changed</Badge>}
        </>
      }
    >
      {names.map((name) => (
        <MixField key={name} name={name} />
      ))}
    </Disclosure>
  );
}
