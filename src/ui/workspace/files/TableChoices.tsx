import { useId } from 'react';
import {
  LAYOUTS,
  type Separator,
  type TableOptions,
  type TableReading,
} from '../../../engine/files/tableReading';
import { optionsOf, Select } from '../../kit/controls';
import styles from './preview.module.css';

const SEPARATOR_LABELS: Record<Separator, string> = {
  comma: 'Commas',
  semicolon: 'Semicolons',
  tab: 'Tabs',
  space: 'Spaces',
  bar: 'Bars',
  colon: 'A colon',
  arrow: 'Arrows',
};
const ROLES = ['Source', 'Target', 'Weight'];
const NONE = { value: 'none', label: 'None' };
const DIRECTIONS = optionsOf({ false: 'Two-way', true: 'One-way' });
const BY_ROW = optionsOf({ 'by row': 'As each row says' });

/** Without the empty column that the left side of a box makes. The others keep their numbers. */
export function columnsOf({ rows, separator, source, target, weight }: TableReading): number[] {
  const all = [...Array(Math.max(2, ...rows.map(({ cells }) => cells.length))).keys()];
  const isBoxed = separator === 'bar' && rows.every(({ cells }) => cells[0] === '');
  return isBoxed && ![source, target, weight].includes(0) ? all.slice(1) : all;
}

interface TableChoicesProps {
  table: TableReading;
  /** The choices that the table left open. */
  doubted: (keyof TableOptions)[];
  onChange(change: TableOptions): void;
}

export function TableChoices({ table, doubted, onChange }: TableChoicesProps) {
  const lines = [...new Set(table.rows.map(({ line }) => line))].map((line) => ({
    value: `${line}`,
    label: `Line ${line}`,
  }));
  const columns = columnsOf(table).map((column) => ({
    value: `${column + 1}`,
    label: table.headings[column] || `Column ${column + 1}`,
  }));
  const chosen = [table.source, table.target, table.weight].map((column) =>
    column < 0 ? 'none' : `${column + 1}`,
  );
  const weights = [NONE, ...columns.filter(({ value }) => !chosen.slice(0, 2).includes(value))];
  /** A column that has another role swaps with this one. */
  const choose = (role: number, column: string) =>
    onChange({
      columns: chosen.map((old) => (old === column ? chosen[role] : old)).with(role, column),
    });
  return (
    <div className={styles.choices}>
      <Choice
        label="Header row"
        isDoubted={doubted.includes('headerRow')}
        value={`${table.headerRow}`}
        options={[NONE, ...lines]}
        onChange={(line) =>
          onChange({ headerRow: line === 'none' ? line : Number(line), skipLines: undefined })
        }
      />
      <Choice
        label="Layout"
        isDoubted={doubted.includes('layout')}
        value={table.layout}
        options={optionsOf(LAYOUTS)}
        onChange={(layout) => onChange({ layout, columns: undefined })}
      />
      <Choice
        label="Direction"
        isDoubted={doubted.includes('directed')}
        value={`${table.directed}`}
        options={table.directed === 'by row' ? BY_ROW : DIRECTIONS}
        onChange={(directed) => onChange({ directed: directed === 'true' })}
      />
      {table.layout === 'edges' &&
        ROLES.map((label, role) => (
          <Choice
            key={label}
            label={label}
            isDoubted={doubted.includes('columns')}
            value={chosen[role]}
            options={label === 'Weight' ? weights : columns}
            onChange={(column) => choose(role, column)}
          />
        ))}
      <Choice
        label="Cells divided by"
        value={table.separator}
        options={optionsOf(SEPARATOR_LABELS)}
        onChange={(separator) => onChange({ separator, columns: undefined })}
      />
      {table.headerRow === 'none' && (
        <Choice
          label="Data starts at"
          isDoubted={doubted.includes('skipLines')}
          value={`${table.firstRow}`}
          options={lines}
          onChange={(line) => onChange({ headerRow: 'none', skipLines: Number(line) - 1 })}
        />
      )}
    </div>
  );
}

interface ChoiceProps<Value> {
  label: string;
  isDoubted?: boolean;
  value: Value;
  options: { value: Value; label: string }[];
  onChange(value: Value): void;
}

function Choice<Value extends string>({ isDoubted, ...select }: ChoiceProps<Value>) {
  const id = useId();
  return (
    <div data-doubted={isDoubted}>
      <label htmlFor={id}>{select.label}</label>
      <Select id={id} {...select} />
    </div>
  );
}
