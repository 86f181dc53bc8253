import { useId } from 'react';
import {
  type NumberParameter,
  type Parameter,
  parseValue,
  type ValueOf,
} from '../../../engine/parameters';
import styles from './controls.module.css';
import { Field } from './Field';
import { optionsOf } from './Segmented';
import { Select } from './Select';
import { useDraft } from './useDraft';

interface ParameterFieldProps<P extends Parameter> {
  parameter: P;
  value: string | number;
  /** Rising values for the slider to stop at, where even steps would be too coarse. */
  stops?: number[];
  /** Only ever called with a valid value. */
  onChange(value: ValueOf<P>): void;
}

export function ParameterField<P extends Parameter>({
  parameter,
  value,
  stops,
  onChange,
}: ParameterFieldProps<P>) {
  const id = useId();
  const described: Parameter = parameter;
  const number = described.kind === 'number' ? described : null;
  const isShare = number?.unit === 'share';
  const draft = useDraft(written(value, isShare), (text) => {
    const parsed = parseValue(parameter, isShare && /\d$/.test(text) ? `${text}%` : text);
    if (parsed !== value) onChange(parsed);
  });
  const field = { label: parameter.label, help: parameter.help, htmlFor: id };
  const change = (given: string | number) => onChange(parseValue(parameter, given));

  if (parameter.kind === 'choice') {
    return (
      <Field {...field}>
        <Select
          id={id}
          label={parameter.label}
          value={String(value)}
          options={optionsOf(parameter.choices)}
          onChange={change}
        />
      </Field>
    );
  }

  const slider = number?.step !== undefined && (
    <input
      type="range"
      aria-label={`${number.label} slider`}
      className={styles.slider}
      aria-valuetext={`${written(value, isShare)}${isShare ? '%' : ''}`}
      {...trackOf(number, typeof value === 'number' ? value : number.max, stops)}
      onChange={({ target }) => change(stops?.[target.valueAsNumber] ?? target.valueAsNumber)}
    />
  );
  return (
    <Field {...field} error={draft.error} below={slider}>
      <span className={styles.withUnit} data-narrow={Boolean(slider)}>
        <input id={id} autoComplete="off" aria-describedby={`${id}-help`} {...draft.input} />
        {number?.unit && typeof value === 'number' && <span>{isShare ? '%' : number.unit}</span>}
      </span>
    </Field>
  );
}

function trackOf({ min, max, step }: NumberParameter, value: number, stops?: number[]) {
  if (!stops) return { min, max, step, value };
  return { min: 0, max: stops.length - 1, value: stops.findLastIndex((stop) => stop <= value) };
}

function written(value: string | number, isShare: boolean): string {
  if (typeof value === 'string') return value;
  if (isShare) return String(Number((100 * value).toPrecision(12)));
  return Number.isInteger(value) && value >= 10_000 ? value.toLocaleString('en') : String(value);
}
