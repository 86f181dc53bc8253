import type { NodeColumn } from '../../../engine/nodes/columns';
import { Select } from '../../kit/controls';
import { EXPOSURE_LABELS, labelOf, NOTHING, POSTERIOR } from './useColouring';
import styles from './view.module.css';

/** The size that a node has unless a column is chosen. */
export const BY_EDGES = '#edges';
/** Nearly every node has a value of its own in these, which colours could not tell apart. */
const NAMING_COLUMNS = ['alias', 'id', 'addresses', 'adversary'];

interface LookChoicesProps {
  /** Without them, only exposure is on offer, and no size. */
  columns: NodeColumn[] | null;
  colourBy: string;
  sizeBy: string;
  onChange(change: { colourBy?: string; sizeBy?: string }): void;
}

export function LookChoices({ columns, colourBy, sizeBy, onChange }: LookChoicesProps) {
  const optionOf = (column: NodeColumn) => ({ value: column.name, label: labelOf(column) });
  const colours = columns?.length
    ? columns.filter(({ name }) => !NAMING_COLUMNS.includes(name)).map(optionOf)
    : [...EXPOSURE_LABELS].map(([value, label]) => ({ value, label }));
  const sizes = columns?.filter(({ format }) => format !== 'text').map(optionOf);
  return (
    <span className={styles.looks}>
      {sizes && (
        <>
          <span aria-hidden>Size</span>
          <Select
            label="Size by"
            value={sizeBy}
            options={[{ value: BY_EDGES, label: 'Edges' }, ...sizes]}
            onChange={(sizeBy) => onChange({ sizeBy })}
          />
        </>
      )}
      <span aria-hidden>{sizes ? 'Colour' : 'Colour by'}</span>
      <Select
        label="Colour by"
        value={colourBy}
        options={[
          { value: POSTERIOR, label: 'Posterior' },
          ...colours,
          { value: NOTHING, label: 'Nothing' },
        ]}
        onChange={(colourBy) => onChange({ colourBy })}
      />
    </span>
  );
}
