import { X } from 'lucide-react';
import { useId, useState } from 'react';
import { messageOf } from '../../../engine/errors';
import { counted } from '../../../engine/format';
import { identify } from '../../../engine/sweeps/inputs';
import {
  type Axis,
  areRivals,
  checkSweep,
  type Sweep,
  suggestAxis,
  variableOf,
  variablesOf,
} from '../../../engine/sweeps/sweep';
import { parseValueList, writeValue } from '../../../engine/sweeps/values';
import type { Value, Variable } from '../../../engine/sweeps/variables';
import { labelsOf } from '../../../report/sweeps/labels';
import { Field, IconButton, Note, optionsOf, Select } from '../../kit/controls';
import { changeSweep } from './experiment';
import styles from './experiments.module.css';
import { NetworkChooser } from './NetworkChooser';

const ROLES = {
  axis: { label: 'Vary', help: 'The setting along the horizontal axis.', values: 'Values' },
  series: { label: 'Series', help: 'A second setting, side by side.', values: 'Series values' },
};
const NOT_OFFERED = ['adversaries', 'beside', 'target'];

/** What one axis varies, and its values. */
export function AxisFields({ sweep, part }: { sweep: Sweep; part: keyof typeof ROLES }) {
  const id = useId();
  const [fault, setFault] = useState<{ sweep: Sweep; message: string } | null>(null);
  const axis = sweep[part];
  const { label, help, values: valuesLabel } = ROLES[part];
  const change = (make: () => Axis | null) => {
    try {
      const next = make();
      const clashes = next && sweep.series && areRivals(next.name, sweep.series.name);
      changeSweep(checkSweep({ ...sweep, ...(clashes && { series: null }), [part]: next }));
    } catch (error) {
      setFault({ sweep, message: messageOf(error) });
    }
  };
  const offered = variablesOf(sweep).filter(
    ({ name }) =>
      name === axis?.name ||
      (!NOT_OFFERED.includes(name) && (part === 'axis' || !areRivals(name, sweep.axis.name))),
  );
  const options = offered.map(({ name, parameter }) => ({ value: name, label: parameter.label }));
  return (
    <>
      <Field label={label} help={help} htmlFor={id}>
        <Select
          id={id}
          label={label}
          value={axis?.name ?? ''}
          options={part === 'series' ? [{ value: '', label: 'None' }, ...options] : options}
          onChange={(name) => change(() => (name ? suggestAxis(sweep, name) : null))}
        />
      </Field>
      {axis && (
        <Values
          key={axis.name}
          label={valuesLabel}
          variable={variableOf(sweep, axis.name)}
          values={axis.values}
          labels={labelsOf(sweep, axis)}
          onChange={(read) => change(() => ({ name: axis.name, values: read() }))}
        />
      )}
      {fault?.sweep === sweep && <Note tone="error">{fault.message}</Note>}
    </>
  );
}

interface ValuesProps {
  label: string;
  variable: Variable;
  values: Value[];
  labels: string[];
  /** `read` may throw, and the message is then shown. */
  onChange(read: () => Value[]): void;
}

function Values(props: ValuesProps) {
  const { label, variable, values, labels, onChange } = props;
  const { name, parameter } = variable;
  const without = (value: Value) => values.filter((other) => other !== value);
  if (parameter.kind === 'choice') {
    const choices = optionsOf(parameter.choices);
    const including = (added: string) =>
      choices
        .map(({ value }) => value)
        .filter((value) => value === added || values.includes(value));
    return (
      <fieldset aria-label={label} className={styles.choices}>
        {choices.map(({ value, label }) => (
          <label key={value}>
            <input
              type="checkbox"
              checked={values.includes(value)}
              onChange={({ target }) =>
                onChange(() => (target.checked ? including : without)(value))
              }
            />
            {label}
          </label>
        ))}
      </fieldset>
    );
  }
  if (name !== 'network') return <TypedValues {...props} />;
  return (
    <>
      <ul aria-label={label} className={styles.networks}>
        {values.map((value, at) => (
          <li key={identify(value)}>
            <span>{labels[at]}</span>
            <IconButton
              label={`Remove ${labels[at]}`}
              icon={X}
              disabled={values.length === 1}
              onClick={() => onChange(() => without(value))}
            />
          </li>
        ))}
      </ul>
      <NetworkChooser />
    </>
  );
}

function TypedValues({ label, variable, values, labels, onChange }: ValuesProps) {
  const written = values.map((value) => writeValue(variable, value)).join(', ');
  // A draft belongs to the values that it was typed over.
  const [draft, setDraft] = useState<{ over: Value[]; text: string } | null>(null);
  const text = draft?.over === values ? draft.text : written;
  // The text last accepted, which is worth explaining if the field now spells it differently.
  const [accepted, setAccepted] = useState<{ text: string; values: string } | null>(null);
  const read = () => {
    const parsed = parseValueList(variable, text);
    setAccepted({ text, values: identify(parsed) });
    return parsed;
  };
  const commit = () => text !== written && onChange(read);
  const isRespelt = accepted?.values === identify(values) && accepted.text !== written;
  return (
    <>
      <textarea
        aria-label={label}
        title="Values separated by commas, or a range such as 0.1..0.9:0.2"
        className={styles.values}
        rows={1}
        spellCheck={false}
        value={text}
        onChange={(event) => setDraft({ over: values, text: event.target.value })}
        onBlur={commit}
        onKeyDown={(event) => {
          if (event.key === 'Escape') setDraft(null);
          if (event.key !== 'Enter') return;
          event.preventDefault();
          commit();
        }}
      />
      {isRespelt && (
        <Note>
          Read as {counted(labels.length, 'value')}: {labels.join('; ')}.
        </Note>
      )}
    </>
  );
}
