import { SYBIL_PARAMETERS } from '../../../engine/model/sybilSettings';
import { isSized } from '../../../engine/scenario/adversaries';
import { inputsOf, variableNamed, withValues } from '../../../engine/sweeps/inputs';
import { changeScenario, MEASURE } from '../../../engine/sweeps/measurement';
import { MEASURES } from '../../../engine/sweeps/measures';
import { GENERATOR_VARIABLES, generatorOf } from '../../../engine/sweeps/networks';
import { isVaried, type Sweep, variablesOf } from '../../../engine/sweeps/sweep';
import type { Variable } from '../../../engine/sweeps/variables';
import { additionInWords } from '../../../report/results/additions';
import { listLabel } from '../../../report/results/values';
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
import { changeSweep } from './experiment';
import styles from './experiments.module.css';
import { NetworkChooser } from './NetworkChooser';

const ADVERSARY_NAMES = ['strategy', 'share', 'count', 'placements', 'redraw'];
const SYBIL_NAMES = Object.keys(SYBIL_PARAMETERS);
const SIZES = optionsOf({ share: 'Share', count: 'Count' });

export function SweepForm({ sweep }: { sweep: Sweep }) {
  // An axis of sizes or strategies puts a rule in the place of nodes that were picked by hand.
  const isRuled = isVaried(sweep, 'adversaries') && !isSized(sweep.scenario.adversaries);
  const inEffect = isRuled ? withValues(sweep, { strategy: 'degree' }) : sweep;
  const { network, adversaries, mix } = inEffect.scenario;
  const { additions, trace } = inputsOf(sweep);
  const added = sweep.scenario.additions.map(
    (addition) => `a ${additionInWords(addition, (id) => listLabel([id]))}`,
  );
  const isFree = (name: string) => !isVaried(sweep, name);
  const free = variablesOf(inEffect).filter(({ name }) => isFree(name));
  const fieldOf = ({ name, parameter, get }: Variable) => {
    const value = get(inEffect);
    const change = (next: string | number) =>
      changeSweep(withValues(sweep, { [name]: next }), {
        gesture: parameter.kind === 'number' ? name : '',
      });
    return (
      value !== undefined &&
      typeof value !== 'object' && (
        <ParameterField key={name} {...{ parameter, value }} onChange={change} />
      )
    );
  };
  const fieldsNamed = (names: string[]) =>
    names.flatMap((name) => free.filter((one) => one.name === name)).map(fieldOf);

  const generatorNames = Object.keys(generatorOf(network)?.parameters ?? {});
  const placed = ['network', 'adversaries', ...GENERATOR_VARIABLES];
  const rest = free.filter(
    ({ name }) => ![...placed, ...ADVERSARY_NAMES, ...SYBIL_NAMES].includes(name),
  );
  const folded = rest.filter(({ parameter }) => parameter.advanced);
  const hasNetwork = MEASURES[sweep.measure].of === 'network';
  const sizeBy = (name: string) =>
    changeSweep(withValues(sweep, { [name]: variableNamed(sweep, name).parameter.default }));
  const simulate = () =>
    changeSweep(
      changeScenario(sweep, { mix: { trace: null, settings: { ...mix.settings, target: '' } } }),
    );
  return (
    <>
      <Step title="Sweep">
        <div className={styles.axes}>
          <ParameterField
            parameter={MEASURE}
            value={sweep.measure}
            onChange={(measure) => changeSweep({ ...sweep, measure })}
          />
          <AxisFields sweep={sweep} part="axis" />
          <AxisFields sweep={sweep} part="series" />
        </div>
      </Step>
      {hasNetwork && (isFree('network') || additions) && (
        <Step title="Network">
          {isFree('network') && <NetworkChooser network={network} />}
          {isFree('network') && fieldsNamed(generatorNames)}
          {Array.isArray(additions) && (
            <>
              <Note>Added: {added.join('; ')}.</Note>
              <Button onClick={() => changeSweep(changeScenario(sweep, { additions: [] }))}>
                Leave out what was added
              </Button>
            </>
          )}
        </Step>
      )}
      {hasNetwork && fieldsNamed([...ADVERSARY_NAMES, ...SYBIL_NAMES]).length > 0 && (
        <Step
          title="Adversaries"
          aside={
            isSized(adversaries) &&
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
          {!isSized(adversaries) && (
            <>
              <Note>
                Chosen:{' '}
                {Array.isArray(adversaries)
                  ? listLabel(adversaries)
                  : `the nodes with ${adversaries.filter}`}
                .
              </Note>
              <Button onClick={() => sizeBy('strategy')}>
                {Array.isArray(adversaries) ? 'Choose by a rule' : 'Choose by a strategy'}
              </Button>
            </>
          )}
          {fieldsNamed(ADVERSARY_NAMES)}
          {fieldsNamed(SYBIL_NAMES).length > 0 && (
            <Disclosure summary="Spies that join" defaultOpen={sweep.scenario.settings.sybils > 0}>
              {fieldsNamed(SYBIL_NAMES)}
            </Disclosure>
          )}
        </Step>
      )}
      <Step title={hasNetwork ? 'Scheme' : 'Mix and attack'}>
        {trace && (
          <>
            <Note>Imported trace: {mix.trace?.name}.</Note>
            <Button onClick={simulate}>Simulate traces instead</Button>
          </>
        )}
        {rest.filter(({ parameter }) => !parameter.advanced).map(fieldOf)}
        {folded.length > 0 && (
          <Disclosure summary="More settings">{folded.map(fieldOf)}</Disclosure>
        )}
      </Step>
    </>
  );
}
