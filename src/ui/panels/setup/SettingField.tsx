import { PARAMETERS, type SettingName } from '../../../engine/schemes/settings';
import { ParameterField } from '../../kit/controls';
import { useScenario, useWorkspace } from '../../workspace/workspace';

/** The field for one setting of the scenario. */
export function SettingField({ name }: { name: SettingName }) {
  const { changeSettings } = useWorkspace();
  const value = useScenario((scenario) => scenario.settings[name]);
  const parameter = PARAMETERS[name];
  const gesture = parameter.kind === 'number' ? name : '';
  return (
    <ParameterField
      parameter={parameter}
      value={value}
      onChange={(next) => changeSettings({ [name]: next }, gesture)}
    />
  );
}
