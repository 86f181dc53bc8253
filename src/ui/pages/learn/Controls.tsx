import type { Control, LessonStep } from '../../../engine/lessons/lesson';
import { parameterNamed, settingsByName } from '../../../engine/lessons/measures';
import type { Parameter } from '../../../engine/parameters';
import { ParameterField } from '../../kit/controls';
import { NodeSearch } from '../../panels/setup/NodeSearch';
import { useAdversaries } from '../../workspace/queries/adversaries';
import { useScenario, useWorkspace, type Workspace } from '../../workspace/workspace';
import styles from './lesson.module.css';

/** The few controls that the step offers. Editing has its tools on the network itself. */
export function Controls({ step: { controls, ranges } }: { step: LessonStep }) {
  const scenario = useScenario();
  const values = settingsByName(scenario);
  const workspace = useWorkspace();
  const { ids: adversaries, toggle } = useAdversaries();
  return (
    <div className={styles.controls}>
      {controls.map((name) => {
        const parameter = parameterNamed(name, scenario);
        return (
          parameter && (
            <ParameterField
              key={name}
              parameter={narrowed(parameter, ranges.get(name))}
              value={values.get(name) ?? parameter.default}
              onChange={(value) => changeSetting(workspace, name, value)}
            />
          )
        );
      })}
      {controls.includes('adversaries') && (
        <NodeSearch label="Or choose a node by name" marked={adversaries} onChoose={toggle} />
      )}
    </div>
  );
}

function narrowed(parameter: Parameter, range?: { min: number; max: number }): Parameter {
  if (!range || parameter.kind !== 'number') return parameter;
  const step = parameter.step ?? (parameter.whole ? 1 : (range.max - range.min) / 100);
  return { ...parameter, ...range, step, words: [] };
}

function changeSetting(workspace: Workspace, name: Control, value: string | number): void {
  const [, ofMix] = name.split(/^mix\./);
  if (ofMix) workspace.changeMix({ [ofMix]: value }, { gesture: name });
  else workspace.changeSettings({ [name]: value }, name);
}
