import { sybilSettingsOf } from '../../../engine/analysis/settingsInUse';
import { Badge, Disclosure } from '../../kit/controls';
import { useScenario } from '../../workspace/workspace';
import { SettingField } from './SettingField';

export function SybilFields() {
  const settings = useScenario((scenario) => scenario.settings);
  const count = settings.sybils > 0 && <Badge tone="accent">{settings.sybils}</Badge>;
  return (
    <Disclosure summary={<>Spies that join {count}</>}>
      <SettingField name="sybils" />
      {sybilSettingsOf(settings)
        .slice(1)
        .map((name) => (
          <SettingField key={name} name={name} />
        ))}
    </Disclosure>
  );
}
