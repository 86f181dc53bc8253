import { counted } from '../../../engine/format';
import { GENERATOR_VARIABLES, generatorOf } from '../../../engine/sweeps/networkNames';
import { MEASURE, type Setup } from '../../../engine/sweeps/setup';
import { areRivals, axesOf, type Sweep, variablesOf, withBase } from '../../../engine/sweeps/sweep';
import { type Variable, variableNamed, withValues } from '../../../engine/sweeps/variables';
import {
  Button,
  Disclosure,
  Note,
  optionsOf,
  ParameterField,
  Segmented,
  Step,
} from '../../kit/controls';
import { AxisFields } from './AxisFields';
import { changeSweep } from './experimentStore';
import styles from './experiments.module.css';
import { NetworkChooser } from './NetworkChooser';

const ADVERSARY_NAMES = ['strategy', 'share', 'count', 'placements'];
const SIZES = optionsOf({ share: 'Share', count: 'Count' });

export function SweepForm({ sweep }: { sweep: Sweep }) {
  const { base } = sweep;
  const changeBase = (next: Setup) => changeSweep(withBase(sweep, next));
  const isFree = (name: string) => !axesOf(sweep).some((axis) => areRivals(axis.name, name));
  const free = variablesOf(sweep).filter(({ name }) => isFree(name));
  const fieldOf = ({ name, parameter, get }: Variable) => {
    const value = get(base);
    const change = (next: string | number) => changeBase(withValues(base, { [name]: next }));
    return (
      value !== undefined && (
        <ParameterField key={name} {...{ parameter, value }} onChange={change} />
      )
    );
  };
  const fieldsNamed = (names: string[]) =>
    names.flatMap((name) => free.filter((one) => one.name === name)).map(fieldOf);

  const generatorNames = Object.keys(generatorOf(base.network)?.parameters ?? {});
  const placed = ['network', 'adversaries', ...GENERATOR_VARIABLES];
  const rest = free.filter(({ name }) => ![...placed, ...ADVERSARY_NAMES].includes(name));
  const folded = rest.filter(({ parameter }) => parameter.advanced);
  const hasNetwork = base.measure !== 'disclosure';
  const { adversaries } = base;
  const sizeBy = (name: string) =>
    changeBase(withValues(base, { [name]: variableNamed(base, name).parameter.default }));
  return (
    <>
      <Step title="Sweep">
        <div className={styles.axes}>
          <ParameterField
            parameter={MEASURE}
            value={base.measure}
            onChange={(measure) => changeBase({ ...base, measure })}
          />
          <AxisFields sweep={sweep} part="axis" />
          <AxisFields sweep={sweep} part="series" />
        </div>
      </Step>
      {hasNetwork && isFree('network') && (
        <Step title="Network">
          <NetworkChooser
            value={base.network}
            onChoose={([network]) => changeBase({ ...base, network })}
          />
          {fieldsNamed(generatorNames)}
        </Step>
      )}
      {hasNetwork && fieldsNamed(ADVERSARY_NAMES).length > 0 && (
        <Step
          title="Adversaries"
          aside={
            !Array.isArray(adversaries) &&
            isFree('share') && (
              <Segmented
                label="Size"
                value={'share' in adversaries ? 'share' : 'count'}
                options={SIZES}
                onChange={sizeBy}
              />
            )
          }
        >
          {Array.isArray(adversaries) && (
            <>
              {isFree('adversaries') && <Note>{counted(adversaries.length, 'chosen node')}.</Note>}
              <Button onClick={() => sizeBy('strategy')}>Choose by a rule</Button>
            </>
          )}
          {fieldsNamed(ADVERSARY_NAMES)}
        </Step>
      )}
      <Step title={hasNetwork ? 'Scheme' : 'Mix and attack'}>
        {rest.filter(({ parameter }) => !parameter.advanced).map(fieldOf)}
        {folded.length > 0 && (
          <Disclosure summary="More settings">{folded.map(fieldOf)}</Disclosure>
        )}
      </Step>
    </>
  );
}
